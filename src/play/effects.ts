import { enqueueActions, fromCallback, fromPromise, sendParent } from 'xstate';
import type { Move } from '../../machines/move.js';
import { connectionMachine } from '../../machines/play/connection.js';
import type { Kept, LocalEntry } from '../../machines/play/entry.js';
import { dealSeed } from '../../machines/play/placing.js';
import { refereeMachine } from '../../machines/play/referee.js';
import { COMPUTER, soleViewer, type Level } from '../../machines/play/seats.js';
import type { MatchOptions } from '../../machines/play/sessionContext.js';
import { tableMachine, type TableStart } from '../../machines/play/table.js';
import type { Placement } from '../domain/placement.js';
import { andThen, ok, orThrow, type Result } from '../domain/result.js';
import { parseRules, type Rules } from '../domain/rules.js';
import type { GameOptions } from '../game/options.js';
import { beginSeries, judge, namesFor, seenBy } from '../game/series.js';
import { chooseFleet, chooseVolley } from '../opponent/choose.js';
import { localEntry, parseSeries, remoteEntry } from '../storage/entry.js';
import { randomKey, type Store } from '../storage/store.js';
import { visibility } from './visibility.js';
import { request, stream } from './http.js';
import { formatLink } from './link.js';

/** The options with their rules and names complete, or why those cannot work. */
export function checkOptions(options: MatchOptions): Result<MatchOptions & { rules: Rules }> {
  return andThen(parseRules(options.rules), (rules) =>
    andThen(namesFor(options.names, options.computer), (names) => ok({ ...options, rules, names })),
  );
}

/** Begins a match on this device; it throws if the options cannot work. */
export function newEntry(options: MatchOptions): LocalEntry {
  const { computer, seed, rules, names, first } = orThrow(checkOptions(options));
  const lasting = { computer, seed: seed ?? Math.random(), meta: { computer, seed } };
  const fleet = computer && hideFleet(rules, computer, lasting.seed);
  return orThrow(localEntry(beginSeries({ rules, names, first }, lasting, fleet)));
}

/** What the table for a kept match starts from. */
export function startOf(
  { id, entry }: Kept,
  isResumed: boolean,
  inspect?: GameOptions['inspect'],
): TableStart {
  if (entry.kind === 'remote') {
    const invitation = entry.invitation && formatLink(entry);
    return {
      isResumed,
      invitation,
      connection: { id, entry, key: randomKey(), seed: Math.random() },
    };
  }
  const series = orThrow(parseSeries(entry.record, entry.score, inspect));
  const person = entry.origin ? 'elsewhere' : 'here';
  const seats = { p1: person, p2: series.computer ? 'computer' : person } as const;
  return { isResumed, referee: { id, series, seats, ifUnsaved: 'playOn' } };
}

/** The table with all that its children need on a device. Without `pauses`, no shot is held back. */
export function tableOn(store: Store, pauses: boolean): typeof tableMachine {
  return tableMachine.provide({
    actors: { referee: refereeOn(store), connection: connectionOn(store) },
    guards: { pauses: () => pauses },
  });
}

function refereeOn(store: Store): typeof refereeMachine {
  return refereeMachine.provide({
    actors: {
      judge,
      save: fromCallback(({ receive, sendBack }) =>
        receive(({ id, next }) => {
          const done = (isSaved: boolean): void =>
            sendBack({ type: isSaved ? 'SAVED' : 'NOT_SAVED' });
          const entry = localEntry(next);
          if (entry.ok) return store.write(id, entry.value, done);
          store.tell({
            type: 'NOT_SAVED',
            cause: `The match could not be saved. ${entry.error.message}`,
          });
          done(false);
        }),
      ),
      chooseShot: fromPromise(async ({ input: series }) => {
        // Lets the screen be drawn between the shots of a long turn.
        await new Promise((resolve) => setTimeout(resolve));
        const options = { level: series.computer, seed: series.seed };
        return {
          type: 'fireVolley' as const,
          targets: chooseVolley(seenBy(series, COMPUTER).view, options),
        };
      }),
      chooseFleet: fromPromise(({ input: { record, computer, seed } }) =>
        Promise.resolve<Move>({
          type: 'placeFleet',
          placements: hideFleet(record.rules, computer, seed),
        }),
      ),
    },
    actions: {
      report: sendParent(({ context: { series, seats } }) => ({
        type: 'REPORT',
        report: { ...seenBy(series, soleViewer(seats)), seats, score: series.score },
      })),
      show: enqueueActions(({ context: { series }, event, enqueue }) => {
        if (event.type !== 'LOOK') return;
        const { record, seed } = series;
        const { placements = record.fleets[event.viewer], deals = 0 } = series.draft ?? {};
        const secrets = {
          view: seenBy(series, event.viewer).view,
          draft: { placements, deals },
          seed,
        };
        enqueue.sendParent({ type: 'SHOWN', secrets });
      }),
      answer: enqueueActions(({ context, enqueue }, refusal) => {
        if (context.ticket === null) return;
        enqueue.sendParent(refusal ? { type: 'REFUSED', refusal } : { type: 'ACCEPTED' });
      }),
    },
  });
}

function connectionOn(store: Store): typeof connectionMachine {
  return connectionMachine.provide({
    actors: { stream, visibility, request },
    actions: {
      save: ({ context: { id, entry, state } }) =>
        state && store.write(id, remoteEntry(entry, state)),
    },
  });
}

function hideFleet(rules: Rules, level: Level | undefined, seed: number): Placement[] {
  return chooseFleet(rules, { level, seed: dealSeed(seed, COMPUTER, 0) });
}
