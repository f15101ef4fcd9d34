import { useRef, useState, type JSX } from 'react';
import { encode } from 'uqr';
import { formatLink } from '../../client/link.js';
import type { Entry } from '../../domain/entry.js';
import { Dialog, Heading, useSession } from '../controls.js';
import { named } from '../Words.js';
import { rememberedChoices } from './choices.js';
import { Seascape } from './Curtain.js';

type Remote = Extract<Entry, { kind: 'remote' }>;

/**
 * A server marks the page that it serves, with the address by which other devices reach it if it
 * has one. On a file host this is `undefined`.
 */
export const SERVER_MARK = document.querySelector<HTMLMetaElement>(
  'meta[name=battleship-server]',
)?.content;

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

/** The host's link, to copy or to scan. */
export function Invitation({
  match,
  onClose,
}: {
  match: Remote;
  onClose: () => void;
}): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [news, tell] = useState('');
  const server =
    LOOPBACK.test(match.server) && SERVER_MARK ? SERVER_MARK.split(' ')[0] : match.server;
  const link = formatLink({ ...match, server });
  const { data, size } = encode(link, { border: 3 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );

  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      tell('Copied.');
    } catch {
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- over plain HTTP there is no other way
      tell(document.execCommand('copy') ? 'Copied.' : 'The link is selected: copy it by hand.');
    }
  };
  return (
    <Dialog title="Invite a friend" onClose={onClose}>
      <div className="invitation">
        <svg role="img" aria-label="The link as a QR code" viewBox={`0 0 ${size} ${size}`}>
          <path d={squares.join('')} />
        </svg>
        <p>
          {LOOPBACK.test(link)
            ? 'This link works only on this computer. For another device, start the server with "battleship web --lan".'
            : 'Send this link, or let them scan the code. The first to join plays, and anyone else watches.'}
        </p>
        <input ref={field} aria-label="Invitation link" readOnly value={link} />
        <div className="buttons">
          <span role="status">{news}</span>
          <button onClick={() => void copy()}>Copy link</button>
          <button className="primary" onClick={onClose}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}

/** What the person who follows the link sees. */
export function Invited({
  match,
  problem,
  isJoining,
}: {
  match: Remote;
  isJoining: boolean;
  problem: string | null;
}): JSX.Element {
  const { press } = useSession();
  const [name, setName] = useState(() => rememberedChoices().p1);
  return (
    <form
      className="card curtain"
      onSubmit={(event) => {
        event.preventDefault();
        const guest = { name: name.trim() || undefined };
        press({ type: 'OPEN', source: { from: 'link', link: formatLink(match), guest } });
      }}
    >
      <Seascape />
      <Heading>{`${named(match.summary.names.p1)} invites you to a match`}</Heading>
      <div className="fields">
        <label>
          Your name
          <input
            value={name}
            placeholder="Player 2"
            onChange={({ target }) => setName(target.value)}
          />
        </label>
      </div>
      <p className="refusal" role="alert">
        {problem}
      </p>
      <div className="buttons">
        <button type="button" onClick={() => press({ type: 'LEAVE' })}>
          Not now
        </button>
        <button className="primary" aria-disabled={isJoining || undefined}>
          {isJoining ? 'Joining…' : 'Join'}
        </button>
      </div>
    </form>
  );
}
