import {
  createContext,
  use,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type JSX,
  type ReactNode,
} from 'react';
import type { Session } from '../../session/effects.js';
import type { SessionInput } from '../../session/session.chart.js';
import type { TableInput } from '../../table/input.js';
import { useBack } from './history.js';
import { Words } from './Words.js';

/** The page's one session. */
export const SessionContext = createContext<Session | null>(null);

/** The session, and the two ways in which a person's input reaches its charts. */
export function useSession(): {
  session: Session;
  press: (input: SessionInput) => void;
  play: (input: TableInput) => void;
} {
  const session = use(SessionContext);
  if (!session) throw new Error('The page has no session.');
  return {
    session,
    press: (input) => session.send({ type: 'PRESS', input }),
    play: (input) => session.send({ type: 'PLAY', input }),
  };
}

/** A button that sends an event to the table. When off it keeps the focus, as `disabled` would not. */
export function Play({
  input,
  isOff,
  ...attributes
}: ComponentProps<'button'> & { input: TableInput; isOff?: boolean }): JSX.Element {
  const { play } = useSession();
  return <button aria-disabled={isOff || undefined} onClick={() => play(input)} {...attributes} />;
}

// Whatever decides where input goes is a layout effect: any other runs a frame late, and a key
// pressed meanwhile would go astray.

/** A screen's heading. It takes the focus, so that a key still held down can press nothing. */
export function Heading({
  id,
  subtitle,
  children,
}: {
  id?: string;
  subtitle?: string;
  children: string;
}): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <h2 id={id} ref={heading} tabIndex={-1}>
      <Words>{children}</Words>
      {subtitle && <small key={subtitle}>{` ${subtitle}`}</small>}
    </h2>
  );
}

/** Hears each plain key press, wherever the focus is, unless a dialog is open. */
export function useKeys(listener: (event: KeyboardEvent) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const { ctrlKey, metaKey, altKey } = event;
    if (!ctrlKey && !metaKey && !altKey && !document.querySelector(':modal')) listener(event);
  });
  useLayoutEffect(() => {
    const listening = new AbortController();
    window.addEventListener('keydown', (event) => onKey(event), listening);
    return () => listening.abort();
  }, []);
}

type DialogProps = { title: string; children: ReactNode; onClose: () => void };

/** A modal dialog, which gives the focus back when it goes. Esc closes it, and so does the browser's Back. */
export function Dialog({ title, children, onClose }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [opener] = useState(document.activeElement);
  const { session } = useSession();
  // It comes and goes as a screen does, so the second press of a double tap acts on neither side of it.
  useLayoutEffect(() => {
    dialog.current?.showModal();
    session.send({ type: 'NEW_SCREEN' });
    return () => session.send({ type: 'NEW_SCREEN' });
  }, [session]);
  useBack('dialog', true, () => dialog.current?.close());
  // This one must wait, since nothing else can take the focus until the dialog has left the page.
  useEffect(
    () => () => {
      const isThere = opener instanceof HTMLElement && opener.isConnected;
      (isThere ? opener : document.querySelector('h2'))?.focus({ preventScroll: true });
    },
    [opener],
  );
  return (
    <dialog ref={dialog} className="card modal" aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>
        <Words>{title}</Words>
      </h2>
      {children}
    </dialog>
  );
}
