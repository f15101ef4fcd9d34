import { waitFor } from 'xstate';
import { errorOf, ProblemError, problemOf } from '../connection/problem.js';
import type { PlayerId } from '../domain/player.js';
import type { RulesInput } from '../domain/rules.js';
import { Outbox } from '../game/outbox.js';
import type { Level } from '../opponent/level.js';
import { fileOf, formatEntry } from '../storage/entryText.js';
import { MemoryStore } from '../storage/memoryStore.js';
import type { TableInput } from '../table/input.js';
import { inputReader } from '../table/inputReader.js';
import type { Screen } from '../table/screen.js';
import { isTurnedAway, screenOf, type Joining, type TableActor } from '../table/screenOf.js';
import type { TableSnapshot } from '../table/table.chart.js';
import { createSession, tableOf, type Session } from './effects.js';
import { parseTableOptions, parseSource } from './source.js';

/** The match to open. */
export type TableSource =
  /** A new match on this device: two people, or `p1` against the computer. */
  | {
      rules?: RulesInput;
      names?: Partial<Record<PlayerId, string>>;
      first?: PlayerId;
      computer?: Level;
      seed?: number;
    }
  /** A new match on a server, against whoever takes up the `invitation`, or against its computer. */
  | { server: string; rules?: RulesInput; name?: string; computer?: Level }
  /** Joins a match, returns to a seat, or watches, as the link allows. A seat in that match that is `saved` comes first. */
  | { link: string; name?: string; saved?: string | null }
  /** A record, or what `save` gave. */
  | { saved: string };

/** Hears XState's inspection events, which hold both fleets or the seat's token. */
export type Inspector = { next?(event: { readonly type: string }): void };

/** How a table runs. */
export type TableOptions = {
  /** Whether each shot stays in `landing` for a moment. It does by default. */
  pauses?: boolean;
  inspect?: Inspector | Inspector['next'];
};

/** A match as the people at one device play it. */
export type Table = {
  /** The screen, which is the same object until something changes. */
  getSnapshot(): Screen;
  /** Calls the listener now, and after each change. */
  subscribe(listener: ((screen: Screen) => void) | { next?(screen: Screen): void }): {
    unsubscribe(): void;
  };
  /** Passes on what a person does. Anything else changes nothing. */
  send(input: TableInput): void;
  /** Text for `{ saved }`. It holds both fleets or the seat's token, so keep it private. */
  save(): string;
  /** Ends the table's timers and connections. */
  stop(): void;
};

const NO_ANSWER = { code: 'no-server', message: 'The server does not answer.' };

/** Opens a match, and resolves once there is a screen. It rejects with a `code` and a `message`. */
export async function openTable(
  source: TableSource = {},
  options: TableOptions = {},
): Promise<Table> {
  let session: Session | undefined;
  try {
    const store = new MemoryStore();
    const { pauses, inspect } = parseTableOptions(options);
    const opened = createSession({ store, source: parseSource(source), pauses, inspect });
    session = opened.start();
    const actor = await tableOf(opened);
    const settled = await waitFor(actor, (snapshot) => isSettled(screenOf(snapshot)));
    const first = screenOf(settled);
    if (first.kind === 'joining') throw errorOf(settled.context.reason ?? NO_ANSWER);
    return tableOver(actor, first, {
      save() {
        const entry = store.get();
        return entry.kind === 'local' ? fileOf(entry) : formatEntry(entry);
      },
      stop: () => opened.stop(),
    });
  } catch (error) {
    session?.stop();
    const { code, message } = problemOf(error);
    // Whatever a caller or a server can get wrong has a code, so only the platform is left.
    throw code
      ? error
      : new ProblemError(
          'unsupported',
          `This platform lacks something that a table needs: ${message}`,
        );
  }
}

function isSettled(screen: Screen | Joining): boolean {
  return screen.kind !== 'joining' || screen.isOverdue || isTurnedAway(screen);
}

/** Listeners are called between the chart's steps, never within one, so that what they send counts at once. */
function tableOver(
  actor: TableActor,
  first: Screen,
  { save, stop }: Pick<Table, 'save' | 'stop'>,
): Table {
  const [outbox, listeners] = [new Outbox(), new Set<(screen: Screen) => void>()];
  const read = inputReader(first.view.rules);
  let snapshot: TableSnapshot | undefined;
  let text = JSON.stringify(first);
  // A copy, so that nothing which a framework does to it can reach the chart.
  let screen = JSON.parse(text) as Screen;
  let isStopped = false;

  function refresh(): void {
    if (isStopped || snapshot === actor.getSnapshot()) return;
    snapshot = actor.getSnapshot();
    const next = JSON.stringify(screenOf(snapshot));
    if (next === text) return;
    const shown = JSON.parse(next) as Screen;
    [text, screen] = [next, shown];
    for (const listener of listeners) outbox.post(() => listeners.has(listener) && listener(shown));
    outbox.deliver();
  }
  actor.subscribe(() => queueMicrotask(refresh));
  refresh();

  return {
    getSnapshot: () => screen,
    subscribe(given) {
      const listener = (shown: Screen): void =>
        typeof given === 'function' ? given(shown) : given.next?.(shown);
      listeners.add(listener);
      outbox.callNow(() => listener(screen));
      return { unsubscribe: () => void listeners.delete(listener) };
    },
    send(given) {
      const input = read(given);
      if (!input || isStopped) return;
      actor.send(input);
      refresh();
    },
    save,
    stop() {
      isStopped = true;
      listeners.clear();
      stop();
    },
  };
}
