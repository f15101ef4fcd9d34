import { useSelector } from '@xstate/react';
import type { JSX } from 'react';
import { sessionScreenOf } from '../../session/screen.js';
import { useSession } from './controls.js';

// The other matches in which a friend waits for the player.

/** Opens the one that has waited longest, if there is one. */
export function useNextMatch(): (() => void) | undefined {
  const { session, press } = useSession();
  const id = useSelector(session, (snapshot) => sessionScreenOf(snapshot).waiting.at(-1)?.id);
  return id === undefined ? id : () => press({ type: 'OPEN', source: { from: 'store', id } });
}

/** How many there are, on a button that leads to the list. */
export function WaitingCount(): JSX.Element | null {
  const { session } = useSession();
  const count = useSelector(session, (snapshot) => sessionScreenOf(snapshot).waiting.length);
  return count === 0 ? null : (
    <b id={WAITING_COUNT} className="count" aria-hidden aria-label={`${count} waiting for you`}>
      <span key={count}>{count}</span>
    </b>
  );
}

/** The id by which that button is described. */
export const WAITING_COUNT = 'waiting-count';
