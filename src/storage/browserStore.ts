import type { Kept, Listed, Entry, Source } from '../../machines/sessionContext.js';
import type { StoreEvent, StoreRequest } from '../../machines/sessionContext.js';
import { randomKey } from '../client/http.js';
import { formatEntry, parseEntry, openEntry } from './entry.js';
import type { Store } from '../session/session.js';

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
export class BrowserStore implements Store {
  /** What storage has refused so far. It is listed and opened like the rest. */
  readonly #unsaved = new Map<string, string>();
  /** Each match as this tab last read or wrote it, so that another tab's writing is noticed. */
  readonly #seen = new Map<string, string>();
  #tell: (event: StoreEvent) => void = () => undefined;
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

  watch(tell: (event: StoreEvent) => void): () => void {
    const listening = new AbortController();
    this.#tell = tell;
    window.addEventListener('storage', () => this.#noticeOtherTabs(), { signal: listening.signal });
    this.#flush();
    this.#announceList();
    return () => listening.abort();
  }

  hear(request: StoreRequest): void {
    switch (request.type) {
      case 'WRITE':
        return this.#write(request.kept, request.finished);
      case 'RETRY':
        return this.#flush();
      case 'REMOVE':
        ifStorageWorks(() => localStorage.removeItem(storageKey(request.id)));
        this.#unsaved.delete(request.id);
        this.#flush();
        if (this.#unsaved.size === 0) this.#tell({ type: 'SAVED' });
        return this.#announceList();
      case 'NOTE_OPEN':
        ifStorageWorks(() => {
          sessionStorage.setItem(storageKey('open'), request.id ?? '');
          localStorage.setItem(storageKey('open'), request.id ?? '');
        });
        return this.#announceList();
    }
  }

  read(id: string): Entry {
    const text = this.#text(id);
    if (text === undefined) throw new Error('That match has been deleted in another tab.');
    const match = openEntry(text);
    if (!match.ok) throw new Error(`The stored match could not be opened. ${match.error.message}`);
    if (!this.#unsaved.has(id)) this.#seen.set(id, text);
    return match.value;
  }

  add(match: Entry): string {
    const id = newId();
    this.#write({ id, match });
    return id;
  }

  list(): Listed[] {
    const stored = (ifStorageWorks(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(storageKey(MATCH)))
      .map((key) => key.slice(storageKey('').length));
    return [...new Set([...stored, ...this.#unsaved.keys()])]
      .flatMap((id) => {
        const entry = parseEntry(this.#text(id) ?? '');
        return entry ? { id, ...entry } : [];
      })
      .sort((a, b) => b.time - a.time);
  }

  #text(id: string): string | undefined {
    return this.#unsaved.get(id) ?? storedText(id);
  }

  #announceList(): void {
    this.#tell({ type: 'LISTED', matches: this.list() });
  }

  #write({ id, match }: Kept, finished?: Entry): void {
    // With a match on a server, another tab may have set the same one aside, or taken a seat.
    if (
      finished &&
      !this.list().some((kept) => kept.id !== id && kept.match.record === finished.record)
    ) {
      const aside = newId();
      this.#unsaved.set(aside, formatEntry(finished));
      this.#waitsFor.set(storageKey(id), aside);
    }
    const stored =
      match.kind === 'remote' && !match.seat && parseEntry(this.#text(id) ?? '')?.match;
    const seat = stored && stored.kind === 'remote' && stored.seat;
    this.#unsaved.delete(id);
    this.#unsaved.set(id, formatEntry(seat ? { ...match, seat } : match));
    this.#flush();
  }

  #flush(): void {
    if (this.#unsaved.size === 0) return;
    const mayReplace = (key: string): boolean => !this.#unsaved.has(this.#waitsFor.get(key) ?? '');
    for (const [id, text] of this.#unsaved) {
      if (mayReplace(storageKey(id))) ifStorageWorks(() => this.#store(id, text));
    }
    if (this.#waitsFor.has(RELEASED_KEY) && mayReplace(RELEASED_KEY)) {
      ifStorageWorks(() => localStorage.removeItem(RELEASED_KEY));
      this.#waitsFor.delete(RELEASED_KEY);
    }
    this.#tell(
      this.#unsaved.size > 0 ? { type: 'NOT_SAVED', cause: FULL_OR_BLOCKED } : { type: 'SAVED' },
    );
  }

  /** If another tab has moved too, each tab's match is kept. */
  #store(id: string, text: string): void {
    const hasRaced = this.#wasPlayedElsewhere(id);
    localStorage.setItem(storageKey(hasRaced ? newId() : id), text);
    this.#unsaved.delete(id);
    if (hasRaced) {
      this.#seen.delete(id);
      this.#tell({ type: 'TAKEN', id, how: 'raced' });
    } else {
      this.#seen.set(id, text);
    }
  }

  /** A match on a server can be open in any number of tabs. */
  #wasPlayedElsewhere(id: string): boolean {
    const stored = storedText(id);
    if (stored === undefined || stored === this.#seen.get(id)) return false;
    return parseEntry(stored)?.match.kind === 'local';
  }

  #noticeOtherTabs(): void {
    for (const id of this.#seen.keys()) {
      if (storedText(id) === undefined) this.#tell({ type: 'TAKEN', id, how: 'deleted' });
      else if (this.#wasPlayedElsewhere(id)) this.#tell({ type: 'TAKEN', id, how: 'played' });
    }
    this.#announceList();
  }

  /** The first release kept one bare record. Its key is removed only once the match is safe. */
  #migrate(): string | undefined {
    const record = localStorage.getItem(RELEASED_KEY);
    if (record === null) return undefined;
    const match = openEntry(record);
    const id = match.ok ? newId() : 'damaged';
    this.#unsaved.set(id, match.ok ? formatEntry(match.value) : record);
    this.#waitsFor.set(RELEASED_KEY, id);
    return id;
  }
}

function storedText(id: string): string | undefined {
  return ifStorageWorks(() => localStorage.getItem(storageKey(id))) ?? undefined;
}

function newId(): string {
  return MATCH + randomKey();
}
