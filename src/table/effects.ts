import { fromCallback, fromPromise, type CallbackActorLogic } from 'xstate';
import { connectionMachine } from '../connection/connection.chart.js';
import type { ConnectionInput, SeatChange } from '../connection/context.js';
import { delivery, stream } from '../connection/http.js';
import { visibility } from '../connection/visibility.js';
import { chooseMove } from '../opponent/choose.js';
import type { SaveSeries } from '../referee/context.js';
import { refereeMachine } from '../referee/referee.chart.js';
import { presentOf } from '../storage/entry.js';
import { localEntry } from '../storage/entryText.js';
import { changed, update } from '../storage/remoteEntry.js';
import type { Store } from '../storage/store.js';
import { tableMachine } from './table.chart.js';

/** The table with the effects that its children need on a device. Without `pauses`, no shot is held back. */
export function tableOn(store: Store, pauses: boolean): typeof tableMachine {
  const referee = refereeMachine.provide({
    actors: {
      save: saveSeries(store),
      chooseMove: fromPromise(async ({ input: { view, ...options } }) => {
        // Lets the screen be drawn between the shots of a long turn.
        await new Promise((resolve) => setTimeout(resolve));
        return chooseMove(view, options);
      }),
    },
  });
  const connection = connectionMachine.provide({
    actors: { save: saveSeat(store), stream, visibility, delivery },
  });
  return tableMachine.provide({
    actors: { referee, connection },
    guards: { pauses: () => pauses },
  });
}

function saveSeries(store: Store): CallbackActorLogic<SaveSeries> {
  return fromCallback(({ receive, sendBack }) =>
    receive(({ next }) => {
      const entry = localEntry(next);
      if (!entry.ok) {
        const cause = `The match could not be saved. ${entry.error.message}`;
        return sendBack({ type: 'NOT_SAVED', cause, isUnwritable: true });
      }
      store.put(entry.value, (cause) =>
        sendBack(cause ? { type: 'NOT_SAVED', cause } : { type: 'SAVED' }),
      );
    }),
  );
}

function saveSeat(store: Store): CallbackActorLogic<SeatChange, ConnectionInput> {
  return fromCallback(({ input: { series, address }, receive, sendBack }) => {
    const tell = (): void => {
      const { version, pending, draft, marked } = presentOf(store.list(), series) ?? {};
      const stored = address.seat ? { version, pending, draft, marked } : { version };
      sendBack({ type: 'STORED', stored });
    };
    receive((change) => {
      update(
        store,
        series,
        // Two tabs can write at the same instant, and one that only watches would then take the seat away.
        (entry) => changed({ ...entry, seat: entry.seat ?? address.seat }, change),
        (cause) => cause && sendBack({ type: 'NOT_SAVED', cause }),
      );
      tell();
    });
    tell();
    return store.watch?.(tell);
  });
}
