import { waitFor } from 'xstate';
import { screenOf } from '../../src/play/screenOf.js';
import { createSession, sessionScreenOf } from '../../src/play/session.js';
import { MapStore } from './store.js';

/** A started session whose store is a Map. */
export async function openSession(source, { store = new MapStore(), ...options } = {}) {
  const session = createSession({ store, source, pauses: false, ...options }).start();
  const sessionScreen = () => sessionScreenOf(session.getSnapshot());
  const opened = () => waitFor(session, () => sessionScreen().kind !== 'opening');
  await opened();
  return {
    session,
    store,
    matches: store.entries,
    sessionScreen,
    opened,
    screen: () => screenOf(sessionScreen().table.getSnapshot()),
  };
}
