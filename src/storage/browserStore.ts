import type { Entry, Listed } from '../../machines/play/entry.js';
import type { Source, StoreEvent, StoreRequest } from '../../machines/play/sessionContext.js';
import { formatEntry, openEntry, parseEntry } from './entry.js';
import { randomKey, Store, type Done } from './store.js';

// Pages under different paths of one host share its storage, but not their matches.
const RELEASED_KEY = `battleship:${location.pathname.replace(/index\.html$/, '')}`;
const PAGE = RELEASED_KEY.replace(/\/?$/, '/');
const MATCH = 'match:';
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

/** Keeps each match under a key of its own, so that tabs with different matches never clash. */
export class BrowserStore extends Store {
  /** What storage has refused so far. It is listed and opened like the rest. */
  readonly #unsaved = new Map<string, string>();
  /** Each match as this tab last read or wrote it, so that another tab's writing is noticed. */
  readonly #seen = new Map<string, string>();
  /** For a key, the match that must be stored before that key is overwritten or removed. */
  readonly #waitsFor = new Map<string, string>();

  /** The match that this tab had open, or else the browser's last; a first release's comes first. */
  lastOpen(): Source | null {
    const key = storageKey('open');
    const id = ifStorageWorks(
      () => this.#migrate() ?? sessionStorage.getItem(key) ?? localStorage.getItem(key),
    );
    return id && this.#text(id) ? { from: 'store', id } : null;
  }

  override watch(tell: (event: StoreEvent) => void): () => void {
    const listening = new AbortController();
    this.tell = tell;
    window.addEventListener('storage', () => this.#noticeOtherTabs(), listening);
    this.flush();
    this.#announceList();
    return () => listening.abort();
  }

  override hear(request: StoreRequest): void {
    if (request.type === 'REMOVE') {
      ifStorageWorks(() => localStorage.removeItem(storageKey(request.id)));
      this.#unsaved.delete(request.id);
      this.flush();
    } else if (request.type === 'NOTE_OPEN') {
      ifStorageWorks(() => {
        sessionStorage.setItem(storageKey('open'), request.id ?? '');
        localStorage.setItem(storageKey('open'), request.id ?? '');
      });
    } else return super.hear(request);
    this.#announceList();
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
        const opened = parsed.entry.summary.rules ? undefined : openEntry(text);
        return { id, time: parsed.time, entry: opened?.ok ? opened.value : parsed.entry };
      })
      .sort((a, b) => b.time - a.time);
  }

  override add(entry: Entry): string {
    // Asks the browser not to clear its storage unasked. A page served over plain HTTP cannot ask.
    void ifStorageWorks(() => navigator.storage.persist().catch(() => false));
    return super.add(entry);
  }

  protected newId(): string {
    return MATCH + randomKey();
  }

  protected load(id: string): Entry {
    const text = this.#text(id);
    if (text === undefined) throw new Error('That match has been deleted in another tab.');
    const entry = openEntry(text);
    if (!entry.ok) throw new Error(`The stored match could not be opened. ${entry.error.message}`);
    if (!this.#unsaved.has(id)) this.#seen.set(id, text);
    return entry.value;
  }

  protected put(id: string, entry: Entry, finished?: Entry): void {
    // With a match on a server, another tab may have set the same one aside, or taken a seat.
    const isAside = (kept: Listed): boolean =>
      kept.id !== id && kept.entry.record === finished?.record;
    const before = parseEntry(this.#text(id) ?? '');
    // A finished match keeps the date on which it was played.
    const format = (each: Entry): string =>
      formatEntry(
        each,
        each.summary.winner && each.record === before?.entry.record ? before?.time : undefined,
      );
    if (finished && !this.list().some(isAside)) {
      const aside = this.newId();
      this.#unsaved.set(aside, format(finished));
      this.#waitsFor.set(storageKey(id), aside);
    }
    this.#unsaved.delete(id);
    this.#unsaved.set(id, format(withSeat(entry, before?.entry)));
  }

  protected flush(done?: Done): void {
    const mayReplace = (key: string): boolean => !this.#unsaved.has(this.#waitsFor.get(key) ?? '');
    for (const [id, text] of this.#unsaved) {
      if (mayReplace(storageKey(id))) ifStorageWorks(() => this.#store(id, text));
    }
    if (this.#waitsFor.has(RELEASED_KEY) && mayReplace(RELEASED_KEY)) {
      ifStorageWorks(() => localStorage.removeItem(RELEASED_KEY));
      this.#waitsFor.delete(RELEASED_KEY);
    }
    const isSaved = this.#unsaved.size === 0;
    this.tell(isSaved ? { type: 'SAVED' } : { type: 'NOT_SAVED', cause: FULL_OR_BLOCKED });
    done?.(isSaved);
  }

  #text(id: string): string | undefined {
    return this.#unsaved.get(id) ?? storedText(id);
  }

  #announceList(): void {
    this.tell({ type: 'LISTED', matches: this.list() });
  }

  /** If another tab has moved too, each tab's match is kept. */
  #store(id: string, text: string): void {
    const hasRaced = this.#wasPlayedElsewhere(id);
    localStorage.setItem(storageKey(hasRaced ? this.newId() : id), text);
    this.#unsaved.delete(id);
    if (hasRaced) {
      this.#seen.delete(id);
      this.tell({ type: 'TAKEN', id, how: 'raced' });
    } else {
      this.#seen.set(id, text);
    }
  }

  /** A match on a server can be open in any number of tabs. */
  #wasPlayedElsewhere(id: string): boolean {
    const stored = storedText(id);
    if (stored === undefined || stored === this.#seen.get(id)) return false;
    return parseEntry(stored)?.entry.kind === 'local';
  }

  #noticeOtherTabs(): void {
    for (const id of this.#seen.keys()) {
      if (storedText(id) === undefined) this.tell({ type: 'TAKEN', id, how: 'deleted' });
      else if (this.#wasPlayedElsewhere(id)) this.tell({ type: 'TAKEN', id, how: 'played' });
    }
    this.#announceList();
  }

  /** The first release kept one bare record. Its key is removed only once the match is safe. */
  #migrate(): string | undefined {
    const record = localStorage.getItem(RELEASED_KEY);
    if (record === null) return undefined;
    const entry = openEntry(record);
    const id = entry.ok ? this.newId() : 'damaged';
    this.#unsaved.set(id, entry.ok ? formatEntry(entry.value) : record);
    this.#waitsFor.set(RELEASED_KEY, id);
    return id;
  }
}

/** A tab that only watches must not erase the seat that another has taken, or the invitation to it. */
function withSeat(entry: Entry, stored: Entry | undefined): Entry {
  if (entry.kind !== 'remote' || entry.seat || stored?.kind !== 'remote') return entry;
  const { summary, record, version } = entry;
  // Whoever has tried an invitation, and found it spent, has dropped the key to join with.
  const isOffered = stored.invitation && !entry.invitation && entry.joinKey;
  return stored.seat || isOffered ? { ...stored, summary, record, version } : entry;
}

function storedText(id: string): string | undefined {
  return ifStorageWorks(() => localStorage.getItem(storageKey(id))) ?? undefined;
}
