import { createActor, fromPromise, toPromise, waitFor, type SnapshotFrom } from 'xstate';
import type { Kept } from '../../machines/play/entry.js';
import type { Level } from '../../machines/play/seats.js';
import type { TableInput } from '../../machines/play/tableInput.js';
import type { PlayerId } from '../domain/player.js';
import type { RulesInput } from '../domain/rules.js';
import { Outbox } from '../game/outbox.js';
import { fileOf, formatEntry } from '../storage/entry.js';
import { MemoryStore } from '../storage/memoryStore.js';
import { Failure } from './http.js';
import { inputReader } from './input.js';
import type { Screen } from './screen.js';
import { isTurnedAway, screenOf, type TableActor } from './screenOf.js';
import { openSource } from './source.js';
import { startOf, tableOn } from './effects.js';
import { describeContact } from './words.js';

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
  /** Joins a match, returns to a seat, or watches, as the link allows. */
  | { link: string; name?: string }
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

/** How long a kept seat waits for its server's first word. */
const JOINING_MS = 10_000;

/** Opens a match, and resolves once there is a screen. It rejects with a `code` and a `message`. */
export async function openTable(
  source: TableSource = {},
  options: TableOptions = {},
): Promise<Table> {
  const { pauses = true, inspect } = options;
  const store = new MemoryStore();
  const opening = fromPromise<Kept>(({ self, signal }) =>
    openSource(store, source, { self, signal }),
  );
  const kept = await toPromise(createActor(opening).start());

  const input = startOf(kept, 'saved' in source, inspect);
  const actor = createActor(tableOn(store, pauses), { input, inspect }).start();
  const save = (): string => {
    const entry = store.read(kept.id);
    return entry.kind === 'local' ? fileOf(entry) : formatEntry(entry);
  };
  await waitFor(actor, hasSomethingToSay, { timeout: JOINING_MS }).catch(() => undefined);
  return tableOver(actor, save);
}

function hasSomethingToSay(snapshot: SnapshotFrom<TableActor>): boolean {
  const screen = screenOf(snapshot);
  return screen.kind !== 'joining' || isTurnedAway(screen);
}

/** A table that has no screen by now is stopped, and the reason thrown. */
function firstScreenOf(actor: TableActor): Screen {
  const screen = screenOf(actor.getSnapshot());
  if (screen.kind !== 'joining') return screen;
  actor.stop();
  if (screen.contact === 'gone') throw new Failure('no-such-match', describeContact(screen) ?? '');
  throw new Failure('no-server', screen.reason ?? 'The server does not answer.');
}

/** Listeners are called between the chart's steps, never within one, so that what they send counts at once. */
function tableOver(actor: TableActor, save: () => string): Table {
  const first = firstScreenOf(actor);
  const [outbox, listeners] = [new Outbox(), new Set<(screen: Screen) => void>()];
  const read = inputReader(first.view.rules);
  let [snapshot, text] = [actor.getSnapshot(), JSON.stringify(first)];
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

  return {
    getSnapshot: () => screen,
    subscribe(given) {
      const listener = (shown: Screen): void =>
        typeof given === 'function' ? given(shown) : given.next?.(shown);
      const shown = screen;
      listeners.add(listener);
      outbox.post(() => listener(shown));
      outbox.deliver();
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
      actor.stop();
    },
  };
}
