import { useState, type JSX } from 'react';
import { Dialog } from '../ui/controls.js';
import { Words } from '../ui/Words.js';
import { openInspector } from './inspector.js';

/** Says what opening the inspector gives away, before anything is loaded or sent. */
export function InspectorConsent({ onClose }: { onClose: () => void }): JSX.Element {
  const [hasFailed, setFailed] = useState(false);
  return (
    <Dialog title="Open the Stately inspector?" onClose={onClose}>
      <p>
        This opens a page hosted by Stately, at stately.ai, and sends it the charts of a match on
        this device. That page sees both fleets, and so does anyone who looks at it.
      </p>
      <p className="refusal" role="alert">
        <Words>
          {hasFailed
            ? 'The inspector did not open. Allow pop-ups for this page and try again.'
            : ''}
        </Words>
      </p>
      <div className="buttons">
        <button onClick={onClose}>Cancel</button>
        <button className="primary" onClick={() => (openInspector() ? onClose() : setFailed(true))}>
          Open inspector
        </button>
      </div>
    </Dialog>
  );
}
