import { fromCallback } from 'xstate';
import { randomKey } from '../storage/store.js';

/** A browser gives one host six connections for all its tabs, and moves and page loads need some. */
const MOST_STREAMS = 3;

/** Tells a connection whether its page may hold a stream: only those in sight and used last may. */
export const visibility = fromCallback(({ sendBack }) => {
  if (typeof document === 'undefined') return undefined;
  const listening = new AbortController();
  const [tabs, own] = [new BroadcastChannel('battleship-streams'), randomKey()];
  const usedSince = new Set<unknown>();

  const announceUse = (): void => {
    usedSince.clear();
    tabs.postMessage(own);
  };
  const wake = (): void => {
    if (!document.hidden) announceUse();
    sendBack({ type: document.hidden ? 'YIELD' : 'WAKE' });
  };
  tabs.onmessage = ({ data }) => {
    if (!usedSince.has(data) && usedSince.add(data).size === MOST_STREAMS) {
      sendBack({ type: 'YIELD' });
    }
  };
  document.addEventListener('visibilitychange', wake, listening);
  window.addEventListener('online', wake, listening);
  for (const use of ['focus', 'pointerdown', 'keydown']) {
    window.addEventListener(
      use,
      () => (usedSince.size < MOST_STREAMS ? announceUse() : wake()),
      listening,
    );
  }
  if (document.hidden) wake();
  else announceUse();

  return () => {
    listening.abort();
    tabs.close();
  };
});
