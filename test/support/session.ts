import { waitFor } from 'xstate';
import { createSession } from '../../src/session/effects.js';
import { sessionScreenOf } from '../../src/session/screen.js';
import { idOf } from '../../src/storage/identity.js';
import { screenOf } from '../../src/table/screenOf.js';
import { Browser } from './store.js';

/** A started session, in a new tab of a browser whose storage is a Map. */
export async function openSession(source, { browser = new Browser(), ...options } = {}) {
  const store = browser.tab();
  const session = createSession({ store, source, pauses: false, ...options }).start();
  const sessionScreen = () => sessionScreenOf(session.getSnapshot());
  const opened = () => waitFor(session, () => sessionScreen().kind !== 'opening');
  await opened();
  return {
    session,
    browser,
    store,
    sessionScreen,
    opened,
    screen: () => screenOf(sessionScreen().table.getSnapshot()),
    /** The name under which the open match is kept. */
    id: () => idOf(sessionScreen().open),
    /** What is kept, in the order in which it was first written. */
    entries: () => [...browser.texts.keys()].map((id) => store.get(id)),
    open(other) {
      session.send({ type: 'OPEN', source: other });
      return opened();
    },
  };
}
