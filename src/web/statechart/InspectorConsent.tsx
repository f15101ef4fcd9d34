import { useState, type JSX } from 'react';
import { Confirm } from '../Confirm.js';
import { openInspector } from './inspector.js';

/** Says what opening the inspector gives away, before anything is loaded or sent. */
export function InspectorConsent({ onClose }: { onClose: () => void }): JSX.Element {
  const [hasFailed, setFailed] = useState(false);
  const open = async (): Promise<boolean> => {
    const isOpen = await openInspector().catch(() => false);
    setFailed(!isOpen);
    return isOpen;
  };
  return (
    <Confirm
      title="Open the Stately inspector?"
      action="Open inspector"
      onConfirm={open}
      onClose={onClose}
    >
      <p>
        This opens a page hosted by Stately, at stately.ai, and sends it the whole match. That page
        sees both fleets, and so does anyone who looks at it.
      </p>
      <p className="refusal" role="alert">
        {hasFailed && 'The inspector did not open. Allow pop-ups for this page and try again.'}
      </p>
    </Confirm>
  );
}
