import { fromCallback, fromPromise, type CallbackActorLogic } from 'xstate';
import { connectionMachine } from '../../machines/play/connection.js';
import type { SaveSeat } from '../../machines/play/connectionContext.js';
import type { Entry } from '../../machines/play/entry.js';
import { refereeMachine } from '../../machines/play/referee.js';
import type { SaveSeries } from '../../machines/play/refereeContext.js';
import { tableMachine } from '../../machines/play/table.js';
import { ok, type Result } from '../domain/result.js';
import { chooseMove } from '../opponent/choose.js';
import { localEntry, remoteEntry } from '../storage/entry.js';
import { Store, type Done } from '../storage/store.js';
import { request, stream } from './http.js';
import { visibility } from './visibility.js';

/** The table with the effects that its children need on a device. Without `pauses`, no shot is held back. */
export function tableOn(store: Store, pauses: boolean): typeof tableMachine {
  const referee = refereeMachine.provide({
    actors: {
      save: saveTo(store, ({ next }: SaveSeries) => localEntry(next)),
      chooseMove: fromPromise(async ({ input: { view, ...options } }) => {
        // Lets the screen be drawn between the shots of a long turn.
        await new Promise((resolve) => setTimeout(resolve));
        return chooseMove(view, options);
      }),
    },
  });
  const connection = connectionMachine.provide({
    actors: {
      save: saveTo(store, ({ entry, state }: SaveSeat) => ok(remoteEntry(entry, state))),
      stream,
      visibility,
      request,
    },
  });
  return tableMachine.provide({
    actors: { referee, connection },
    guards: { pauses: () => pauses },
  });
}

/** The one path by which an open match is saved. */
function saveTo<Save extends { type: 'SAVE' }>(
  store: Store,
  entryOf: (save: Save) => Result<Entry>,
): CallbackActorLogic<Save, { id: string }> {
  return fromCallback(({ input, receive, sendBack }) =>
    receive((save) => {
      const done: Done = (cause) =>
        sendBack(cause ? { type: 'NOT_SAVED', cause } : { type: 'SAVED' });
      const entry = entryOf(save);
      if (entry.ok) return store.put(input.id, entry.value, done);
      const cause = `The match could not be saved. ${entry.error.message}`;
      sendBack({ type: 'NOT_SAVED', cause, isUnwritable: true });
    }),
  );
}
