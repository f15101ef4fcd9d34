import { useState, type JSX, type ReactNode } from 'react';
import { formatLink, INCOMPLETE_LINK, parseLink, parseServer } from '../../connection/link.js';
import { Dialog, useSession } from '../ui/controls.js';
import { Field } from '../ui/fields.js';
import { Words } from '../ui/Words.js';
import type { Chooser } from './choices.js';

// The first screen's dialogs that ask for one line.

type NameProps = { chooser: Chooser; onInvite: () => void; onClose: () => void };

/** A server cannot rename a player, so a host who has no name yet is asked for one first. */
export function NameQuestion({
  chooser: [choices, choose],
  onInvite,
  onClose,
}: NameProps): JSX.Element {
  return (
    <LineDialog
      title="Who is inviting?"
      action="Make the link"
      onSubmit={onInvite}
      onClose={onClose}
    >
      <Field
        label="Your name"
        placeholder="Player 1"
        value={choices.p1}
        onChange={(p1) => choose({ p1 })}
      />
    </LineDialog>
  );
}

/** Opens a link that the device would give to another browser, as an iPhone does. */
export function LinkQuestion({ onClose }: { onClose: () => void }): JSX.Element {
  const { session } = useSession();
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const open = (): void => {
    // A link is often copied together with the message around it.
    const link = parseLink(text.slice(Math.max(text.search(/https?:/i), 0)));
    if (!link)
      return setProblem('That is not a link to a match. Copy the whole link, and paste it here.');
    if (link === 'incomplete') return setProblem(INCOMPLETE_LINK);
    // Another server does not let this page call it, but has a page of its own.
    if (link.server !== parseServer(location.href)) return location.assign(formatLink(link));
    session.send({ type: 'OPEN', source: { from: 'link', link: formatLink(link) } });
  };
  return (
    <LineDialog
      title="Paste a link"
      action="Open it"
      problem={problem}
      onSubmit={open}
      onClose={onClose}
    >
      <Field
        label="An invitation, or any link to a match"
        inputMode="url"
        autoCapitalize="none"
        value={text}
        onChange={(next) => {
          setText(next);
          setProblem(undefined);
        }}
      />
    </LineDialog>
  );
}

type LineProps = {
  title: string;
  action: string;
  problem?: string;
  children: ReactNode;
  onSubmit: () => void;
  onClose: () => void;
};

function LineDialog({
  title,
  action,
  problem,
  children,
  onSubmit,
  onClose,
}: LineProps): JSX.Element {
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="options"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <div className="fields">{children}</div>
        <p className="refusal" role="alert">
          <Words>{problem}</Words>
        </p>
        <div className="buttons">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className="primary">{action}</button>
        </div>
      </form>
    </Dialog>
  );
}
