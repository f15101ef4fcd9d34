import { seriesIdOf, type Conflict, type Entry, type Listed } from '../../machines/play/entry.js';
import { formatEntry, openEntry, parseEntry } from './entry.js';
import { archiveOf, randomKey, Store, type Done } from './store.js';

// Pages under different paths of one host share its storage, but not their matches.
const RELEASED_KEY = `battleship:${location.pathname.replace(/index\.html$/, '')}`;
const PAGE = RELEASED_KEY.replace(/\/?$/, '/');
const MATCH = 'match:';
const ASKED = `${PAGE}:persist`;
const FULL_OR_BLOCKED =
  'This browser is not storing the match, as its storage is full or blocked. A reload would lose it.';

/** The key under which this page stores something. */
export function storageKey(name: string): string {
  return `${PAGE}:${name}`;
}

/** Uses the browser's storage for something that can be done without. */
export function ifStorageWorks<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Asks the browser not to clear its storage unasked, and notes that it has, since Firefox prompts each time. */
export function askToKeepStorage(): void {
  ifStorageWorks(() => {
    localStorage.setItem(ASKED, 'asked');
    // A page served over plain HTTP cannot ask.
    navigator.storage.persist().catch(() => false);
  });
}

/** Keeps each match under a key of its own, so that tabs with different matches never clash. */
export class BrowserStore extends Store {
  /** What storage has refused so far. It is listed and opened like the rest. */
  readonly #unsaved = new Map<string, string>();
  /** Each match as this tab last read or wrote it, so that another tab's writing is noticed. */
  readonly #seen = new Map<string, string>();
  /** For a key, the match that must be stored before that key is overwritten or removed. */
  readonly #waitsFor = new Map<string, string>();

  #listener: ((conflicts: readonly Conflict[]) => void) | undefined;

  override watch(listener: (conflicts: readonly Conflict[]) => void): () => void {
    const listening = new AbortController();
    this.#listener = listener;
    window.addEventListener('storage', () => listener(this.#conflicts()), listening);
    return () => listening.abort();
  }

  override remove(id: string): void {
    ifStorageWorks(() => localStorage.removeItem(storageKey(id)));
    this.#unsaved.delete(id);
    this.#seen.delete(id);
  }

  /** Whether anything is kept under this name. */
  has(id: string): boolean {
    return this.#text(id) !== undefined;
  }

  override list(): Listed[] {
    const stored = (ifStorageWorks(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(storageKey(MATCH)))
      .map((key) => key.slice(storageKey('').length));
    return [...new Set([...stored, ...this.#unsaved.keys()])]
      .flatMap((id) => {
        const text = this.#text(id) ?? '';
        const parsed = parseEntry(text);
        if (!parsed) return [];
        // An older entry's summary lacks what tells matches apart, but its record has it.
        const opened = parsed.entry.summary.ready ? undefined : openEntry(text);
        return { id, time: parsed.time, entry: opened?.ok ? opened.value : parsed.entry };
      })
      .sort((a, b) => b.time - a.time);
  }

  newId(): string {
    if (!ifStorageWorks(() => localStorage.getItem(ASKED))) askToKeepStorage();
    return MATCH + randomKey();
  }

  get(id: string): Entry {
    const text = this.#text(id);
    if (text === undefined) throw new Error('That match has been deleted.');
    const entry = openEntry(text);
    if (!entry.ok) throw new Error(`The stored match could not be opened. ${entry.error.message}`);
    if (!this.#unsaved.has(id)) this.#seen.set(id, text);
    return entry.value;
  }

  put(id: string, entry: Entry, done?: Done, time?: number): void {
    const before = parseEntry(this.#text(id) ?? '');
    const finished = archiveOf(before?.entry, entry);
    const format = (each: Entry): string =>
      formatEntry(each, before && standsStill(before.entry, each) ? before.time : time);
    // With a match on a server, another tab may have archived the same one.
    const isArchive = (kept: Listed): boolean =>
      kept.id !== id &&
      kept.entry.record === finished?.record &&
      seriesIdOf(kept.entry) === seriesIdOf(entry);
    if (finished && !this.list().some(isArchive)) {
      const archive = this.newId();
      this.#unsaved.set(archive, format(finished));
      this.#waitsFor.set(storageKey(id), archive);
    }
    this.#unsaved.delete(id);
    this.#unsaved.set(id, format(entry));
    this.retry(done);
  }

  retry(done?: Done): void {
    const mayReplace = (key: string): boolean => !this.#unsaved.has(this.#waitsFor.get(key) ?? '');
    for (const [id, text] of this.#unsaved) {
      if (mayReplace(storageKey(id))) ifStorageWorks(() => this.#store(id, text));
    }
    if (this.#waitsFor.has(RELEASED_KEY) && mayReplace(RELEASED_KEY)) {
      ifStorageWorks(() => localStorage.removeItem(RELEASED_KEY));
      this.#waitsFor.delete(RELEASED_KEY);
    }
    done?.(this.#unsaved.size > 0 ? FULL_OR_BLOCKED : undefined);
  }

  /** Turns the one bare record that the first release kept into an entry, and gives its name. */
  migrate(): string | undefined {
    const record = ifStorageWorks(() => localStorage.getItem(RELEASED_KEY)) ?? null;
    if (record === null) return undefined;
    const entry = openEntry(record);
    const id = entry.ok ? this.newId() : 'damaged';
    this.#unsaved.set(id, entry.ok ? formatEntry(entry.value) : record);
    this.#waitsFor.set(RELEASED_KEY, id);
    this.retry();
    return id;
  }

  #text(id: string): string | undefined {
    return this.#unsaved.get(id) ?? storedText(id);
  }

  /** If another tab has moved too, each tab's match is kept, and this one's starts a series of its own. */
  #store(id: string, text: string): void {
    const own = this.#wasPlayedElsewhere(id) && parseEntry(text)?.entry;
    if (own && own.kind === 'local') {
      localStorage.setItem(storageKey(this.newId()), formatEntry({ ...own, series: randomKey() }));
      this.#unsaved.delete(id);
      this.#seen.delete(id);
      this.#listener?.([{ id, how: 'raced' }]);
    } else {
      localStorage.setItem(storageKey(id), text);
      this.#unsaved.delete(id);
      this.#seen.set(id, text);
    }
  }

  /** A match on a server can be open in any number of tabs. */
  #wasPlayedElsewhere(id: string): boolean {
    const stored = storedText(id);
    if (stored === undefined || stored === this.#seen.get(id)) return false;
    return parseEntry(stored)?.entry.kind === 'local';
  }

  #conflicts(): Conflict[] {
    return [...this.#seen].flatMap(([id, text]): Conflict | [] => {
      if (this.#wasPlayedElsewhere(id)) return { id, how: 'played' };
      const lost = storedText(id) === undefined && parseEntry(this.#unsaved.get(id) ?? text);
      return lost ? { id, how: 'deleted', entry: lost.entry } : [];
    });
  }
}

/** A match in which nobody has moved keeps the date on which it was played. */
function standsStill(before: Entry, entry: Entry): boolean {
  if (entry.summary.winner) return entry.record === before.record;
  return entry.kind === 'remote' && before.kind === 'remote' && entry.version === before.version;
}

function storedText(id: string): string | undefined {
  return ifStorageWorks(() => localStorage.getItem(storageKey(id))) ?? undefined;
}
