import { fromCallback, type CallbackActorLogic } from 'xstate';
import { presentOf } from '../storage/entry.js';
import { update } from '../storage/remoteEntry.js';
import { Store } from '../storage/store.js';
import { connectionMachine } from './connection.chart.js';
import type { ConnectionInput, SeatChange } from './context.js';
import { delivery, stream } from './http.js';
import { changed } from './seatChange.js';
import { visibility } from './visibility.js';

/** The connection with its effects: the network, the page's visibility, and the store that keeps its seat. */
export function connectionOn(store: Store): typeof connectionMachine {
  return connectionMachine.provide({
    actors: { save: saveSeat(store), stream, visibility, delivery },
  });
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
