import { waitFor } from 'xstate';
import { screenOf, sessionScreenOf } from '../../src/table/screen.js';
import { createSession } from '../../src/session/session.js';

/** A started session whose store is a Map. */
export async function openSession(source) {
  const matches = new Map();
  let tell;
  const list = () => [...matches].map(([id, match]) => ({ id, match, time: 0 }));
  const store = {
    list,
    watch: (listener) => ((tell = listener), () => {}),
    read: (id) => matches.get(id),
    add: (match) => (matches.set(`#${matches.size}`, match), `#${matches.size - 1}`),
    hear(request) {
      if (request.finished) store.add(request.finished);
      if (request.type === 'WRITE') matches.set(request.kept.id, request.kept.match);
      if (request.type === 'REMOVE') matches.delete(request.id);
      tell({ type: 'LISTED', matches: list() });
    },
  };
  const session = createSession({ store, source }).start();
  const sessionScreen = () => sessionScreenOf(session.getSnapshot());
  const opened = () => waitFor(session, () => sessionScreen().kind !== 'opening');
  await opened();
  return {
    session,
    matches,
    sessionScreen,
    opened,
    tell: (event) => tell(event),
    screen: () => screenOf(sessionScreen().table.getSnapshot()),
  };
}
