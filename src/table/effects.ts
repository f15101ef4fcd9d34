import { fromCallback, fromPromise, type CallbackActorLogic } from 'xstate';
import { connectionOn } from '../connection/effects.js';
import { chooseMove } from '../opponent/choose.js';
import type { SaveSeries } from '../referee/context.js';
import { refereeMachine } from '../referee/referee.chart.js';
import { localEntry } from '../storage/entryText.js';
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
  return tableMachine.provide({
    actors: { referee, connection: connectionOn(store) },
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
