import { useRef, useState, type JSX } from 'react';
import { encode } from 'uqr';
import { formatLink } from '../../connection/link.js';
import { keysOf } from '../../domain/input.js';
import type { RemoteEntry } from '../../storage/entry.js';
import { PRIVATE_LINK } from '../../table/words.js';
import { Dialog } from '../ui/controls.js';
import { Words } from '../ui/Words.js';

/** What a link is for. */
export type Purpose = keyof typeof PURPOSES;

type Props = {
  match: RemoteEntry;
  isInviting: boolean;
  purpose: Purpose;
  onChange: (purpose: Purpose | null) => void;
};

/**
 * A server marks the page that it serves, with any addresses by which other devices may reach it, the
 * likeliest first. On a file host this is `undefined`.
 */
export const SERVER_MARK = document.querySelector<HTMLMetaElement>(
  'meta[name=battleship-server]',
)?.content;

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;
const ONLY_HERE =
  'Other devices can open it only if the server is started as "battleship web --lan".';

const PURPOSES = {
  play: {
    title: 'Invite a friend',
    field: 'Invitation link',
    about: 'Send this link, or show the code. The first to join plays.',
  },
  watch: {
    title: 'Let others watch',
    field: 'Link for watchers',
    about: 'Anyone with this link sees the shots, and no fleet until the end.',
  },
  seat: { title: 'Continue on another device', field: 'Private link', about: PRIVATE_LINK },
};

/** The links to a match on a server, to copy or to scan. */
export function Share({ match, isInviting, purpose, onChange }: Props): JSX.Element {
  const servers =
    LOOPBACK.test(match.server) && SERVER_MARK ? SERVER_MARK.split(' ') : [match.server];
  const [server, setServer] = useState(servers[0]);
  const [copied, noteCopy] = useState<{ link: string; news: string }>();
  const input = useRef<HTMLInputElement>(null);

  const { id, invitation, seat } = match;
  const secrets = {
    play: isInviting && { invitation },
    watch: {},
    seat: seat && { token: seat.token },
  };
  const link = formatLink({ server, id, ...secrets[purpose] });
  const { title, field, about } = PURPOSES[purpose];

  // Closing the phone's sheet counts as a failure, and needs no answer.
  const send = (): void => void navigator.share({ url: link }).catch(() => undefined);
  const copy = async (): Promise<void> => {
    input.current?.select();
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- over plain HTTP there is no other way
      isCopied = document.execCommand('copy');
    }
    noteCopy({ link, news: isCopied ? 'Copied.' : 'The link is selected: copy it by hand.' });
  };
  return (
    <Dialog title={title} onClose={() => onChange(null)}>
      <div className="share">
        <fieldset aria-label="What the link is for">
          {keysOf(PURPOSES).map(
            (each) =>
              secrets[each] && (
                <label key={each}>
                  <input
                    type="radio"
                    name="purpose"
                    checked={each === purpose}
                    onChange={() => onChange(each)}
                  />
                  {PURPOSES[each].title}
                </label>
              ),
          )}
        </fieldset>
        <QrCode text={link} />
        <p className={purpose === 'seat' ? 'refusal' : undefined}>
          <Words>{LOOPBACK.test(link) ? `${about} ${ONLY_HERE}` : about}</Words>
        </p>
        <div className="fields">
          <input ref={input} aria-label={field} readOnly value={link} />
          {servers.length > 1 && (
            <select
              aria-label="This computer's address"
              onChange={({ target }) => setServer(target.value)}
            >
              {servers.map((each) => (
                <option key={each} value={each}>
                  {new URL(each).hostname}
                </option>
              ))}
            </select>
          )}
        </div>
        <div className="buttons">
          <span role="status">
            <Words>{copied?.link === link ? copied.news : ''}</Words>
          </span>
          {'share' in navigator && <button onClick={send}>Send</button>}
          <button onClick={() => void copy()}>Copy link</button>
          <button className="primary" onClick={() => onChange(null)}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}

function QrCode({ text }: { text: string }): JSX.Element {
  const { data, size } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg role="img" aria-label="The link as a QR code" viewBox={`0 0 ${size} ${size}`}>
      <path d={squares.join('')} />
    </svg>
  );
}
