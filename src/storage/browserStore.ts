import { merge, standingOf } from './copies.js';
import {
  asRecord,
  identityOf,
  matchesOf,
  presentOf,
  type Conflict,
  type Entry,
  type StoredEntry,
  type RemoteEntry,
} from './entry.js';
import { formatEntry, openEntry, parseEntry } from './entryText.js';
import { idOf, isOnline, numberOf } from './identity.js';
import { FIRST_RELEASE, migrate } from './migration.js';
import { forkOf } from './seriesId.js';
import { Store, type Done } from './store.js';

/** Texts by name, which all the tabs of a browser share. `null` is no text. */
export type SharedStorage = {
  names(): string[];
  read(name: string): string | null;
  /** False if the storage is full or blocked. */
  write(name: string, text: string | null): boolean;
  /** Calls the listener whenever another tab has written, until the returned function is called. */
  watch(listener: () => void): () => void;
};

const FULL_OR_BLOCKED =
  'This browser is not storing the match, as its storage is full or blocked. A reload would lose it.';

/** Keeps each match under its identity, so that two tabs which write one match write one entry. */
export class BrowserStore extends Store {
  readonly #storage: SharedStorage;
  /** The writes that storage has refused so far. They are listed and opened like the rest. */
  readonly #unsaved = new Map<string, string | null>();
  /** For a name, those that must be stored before it is overwritten or removed. */
  readonly #waitsFor = new Map<string, readonly string[]>();
  /** Each match as this tab last opened or wrote it, so that another tab's writing is noticed. */
  readonly #seen = new Map<string, string>();
  /** What each text was read as, since the list is asked for after every move. */
  readonly #parsed = new Map<string, { text: string; match?: StoredEntry }>();
  readonly #listeners = new Set<(conflicts: readonly Conflict[]) => void>();

  constructor(storage: SharedStorage) {
    super();
    this.#storage = storage;
  }

  list(): StoredEntry[] {
    return [...new Set([...this.#storage.names(), ...this.#unsaved.keys()])]
      .flatMap((name) => (name.startsWith('series:') && this.#find(name)) || [])
      .sort((a, b) => b.time - a.time);
  }

  /** Whether anything is kept under this name. */
  has(id: string): boolean {
    return this.#text(id) !== null;
  }

  get(id: string): Entry {
    const text = this.#text(id);
    if (text === null) throw new Error('That match has been deleted.');
    const entry = openEntry(text);
    if (!entry.ok) throw new Error(`The stored match could not be opened. ${entry.error.message}`);
    if (!this.#unsaved.has(id)) this.#seen.set(id, text);
    return entry.value;
  }

  put(entry: Entry, done?: Done, time?: number): void {
    this.#hold(entry, time);
    this.retry(done);
  }

  override follow(entry: RemoteEntry, done?: Done): void {
    const [matches, number] = [this.list(), numberOf(entry.summary)];
    const present = presentOf(matches, entry.series);
    const hasGoneBack = present !== undefined && numberOf(present.summary) > number;
    const id = this.#hold(entry);
    for (const kept of matchesOf(matches, entry.series)) {
      const distance = number - numberOf(kept.entry.summary);
      if (distance > 0) this.#leaveBehind(kept, id, distance === 1);
      else if (distance === 0 ? isUndone(kept.entry, entry) : hasGoneBack) this.#setAside(kept, id);
    }
    this.retry(done);
  }

  override remove(id: string): void {
    this.#unsaved.set(id, null);
    this.#waitsFor.delete(id);
    this.#seen.delete(id);
    this.retry();
  }

  retry(done?: Done): void {
    // One write can make room for another, or end its wait.
    for (let left = Infinity; this.#unsaved.size < left;) {
      left = this.#unsaved.size;
      for (const [name, text] of this.#unsaved) {
        const isDue = !this.#waitsFor.get(name)?.some((other) => this.#unsaved.has(other));
        if (isDue) this.#write(name, text);
      }
    }
    done?.([...this.#unsaved.values()].some(Boolean) ? FULL_OR_BLOCKED : undefined);
  }

  override watch(listener: (conflicts: readonly Conflict[]) => void): () => void {
    const stop = this.#storage.watch(() => listener(this.#conflicts()));
    this.#listeners.add(listener);
    return () => {
      stop();
      this.#listeners.delete(listener);
    };
  }

  /** Moves what earlier releases stored under its identity, and gives the new name for each old one. */
  migrate(): Map<string, string> {
    const names = this.#storage.names().filter((name) => name.startsWith('match:'));
    const texts = [FIRST_RELEASE, ...names].flatMap((name) => {
      const text = this.#storage.read(name);
      return text === null ? [] : { name, text };
    });
    const moves = migrate(texts, this.list());
    for (const { from, to, text } of moves) {
      this.#unsaved.set(to, text).set(from, null);
      this.#waitsFor.set(from, [...(this.#waitsFor.get(from) ?? []), to]);
    }
    this.retry();
    return new Map(moves.toReversed().map(({ from, to }) => [from, to]));
  }

  #text(name: string): string | null {
    return this.#unsaved.has(name) ? (this.#unsaved.get(name) ?? null) : this.#storage.read(name);
  }

  #find(id: string): StoredEntry | undefined {
    const text = this.#text(id);
    if (text === null) return undefined;
    if (this.#parsed.get(id)?.text !== text)
      this.#parsed.set(id, { text, match: parseEntry(text) });
    return this.#parsed.get(id)?.match;
  }

  #hold(entry: Entry, time?: number): string {
    const id = idOf(identityOf(entry));
    const [before, stored] = [this.#find(id), this.#storage.read(id)];
    // An entry of a series on a server is always made from the stored one, which is therefore no surprise.
    if (isOnline(entry.series) && stored && !this.#unsaved.has(id)) this.#seen.set(id, stored);
    const isStill = before !== undefined && standsStill(before.entry, entry);
    this.#unsaved.set(id, formatEntry(entry, isStill ? before.time : time));
    return id;
  }

  /** The seat goes on to the next match. An entry whose end or sequel was missed stays, for the inbox to fetch those. */
  #leaveBehind({ id, entry }: StoredEntry, present: string, isPrevious: boolean): void {
    if (entry.kind === 'local') return;
    const { kind, series, server, summary, record, version } = entry;
    const isWhole = isPrevious && record !== undefined && summary.score !== undefined;
    this.#hold(
      isWhole
        ? asRecord(entry, record)
        : { kind, series, server, id: entry.id, summary, record, version },
    );
    this.#waitsFor.set(id, [present]);
  }

  /** The server has lost this match, or its end. What was played is kept, in a series of its own. */
  #setAside({ id, entry, time }: StoredEntry, present: string): void {
    const copy = entry.record && { ...asRecord(entry, entry.record), series: forkOf(entry.series) };
    const records = this.list().filter(
      (kept) => kept.entry.kind === 'local' && kept.entry.series !== entry.series,
    );
    const aside = copy ? [this.#hold(merge(copy, records).entry, time)] : [];
    if (id !== present) this.#unsaved.set(id, null);
    this.#waitsFor.set(id, id === present ? aside : [...aside, present]);
  }

  #write(name: string, text: string | null): void {
    const stored = this.#storage.read(name);
    const isSurprise = text && stored && stored !== text && stored !== this.#seen.get(name);
    const [own, other] = isSurprise ? [parseEntry(text), parseEntry(stored)] : [];
    if (own && other && !replaces(own.entry, other.entry)) return this.#giveWay(own, other.entry);

    if (stored !== text && !this.#storage.write(name, text)) return;
    this.#unsaved.delete(name);
    this.#waitsFor.delete(name);
    if (text) this.#seen.set(name, text);
  }

  /** Another tab has written this match first. If this one has moved too, its match is kept apart. */
  #giveWay({ id, entry, time }: StoredEntry, other: Entry): void {
    this.#unsaved.delete(id);
    if (entry.kind === 'remote') return;
    const merged = merge(entry, this.list());
    const hasRaced = idOf(identityOf(merged.entry)) !== id;
    if (hasRaced) this.put(merged.entry, undefined, time);
    this.#seen.delete(id);
    const conflict: Conflict = { how: hasRaced ? 'raced' : 'played', entry: other };
    for (const listener of this.#listeners) listener([conflict]);
  }

  /** A match on a server can be open in any number of tabs, and is deleted only if its whole seat is. */
  #conflicts(): Conflict[] {
    const matches = this.list();
    return [...this.#seen].flatMap(([id, text]): Conflict | [] => {
      const stored = this.#storage.read(id);
      const entry = stored !== text && parseEntry(this.#unsaved.get(id) ?? text)?.entry;
      if (!entry) return [];
      const isDeleted = entry.kind === 'remote' ? !presentOf(matches, entry.series) : !stored;
      if (isDeleted) return { how: 'deleted', entry };
      return isOnline(entry.series) ? [] : { how: 'played', entry };
    });
  }
}

/** Whether an entry has all that another has. */
function replaces(entry: Entry, other: Entry): boolean {
  if (entry.kind === 'remote' && other.kind === 'remote') {
    return entry.pending !== undefined || (entry.version ?? 0) >= (other.version ?? 0);
  }
  return !isUndone(other, entry);
}

/** Whether a kept record holds something that its new entry lacks. */
function isUndone({ record }: Entry, entry: Entry): boolean {
  if (!record || !entry.record) return record !== undefined;
  return ['behind', 'diverged'].includes(standingOf(entry.record, record));
}

/** A match in which nobody has moved keeps the date on which it was played. */
function standsStill(before: Entry, entry: Entry): boolean {
  if (entry.summary.winner) return entry.record === before.record;
  return entry.kind === 'remote' && before.kind === 'remote' && entry.version === before.version;
}
