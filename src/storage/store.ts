import type { Entry, Kept, Listed, LocalEntry } from '../../machines/play/entry.js';
import { NO_SCORE } from '../../machines/play/score.js';
import type { StoreEvent, StoreRequest } from '../../machines/play/sessionContext.js';

/** Hears how a save ended, at once or later. */
export type Done = (isSaved: boolean) => void;

/** Where a device keeps its matches. It tells of a failure to write, and throws one to read. */
export abstract class Store {
  /** Tells whoever watches the store. */
  tell: (event: StoreEvent) => void = () => undefined;
  /** Each entry as it was last read or given here, saved or not. */
  readonly #held = new Map<string, Entry>();

  /** Tells of all that happens to the store, until the returned function is called. */
  watch(tell: (event: StoreEvent) => void): () => void {
    this.tell = tell;
    return () => undefined;
  }

  /** Does what a session asks. */
  hear(request: StoreRequest): void {
    if (request.type === 'WRITE') this.write(request.kept.id, request.kept.entry);
    if (request.type === 'RETRY') this.flush();
  }

  /** An entry, once its moves have proved legal. */
  read(id: string): Entry {
    const entry = this.load(id);
    this.#held.set(id, entry);
    return entry;
  }

  /** Keeps an entry that the store has not had before, and names it. */
  add(entry: Entry): string {
    const id = this.newId();
    this.write(id, entry);
    return id;
  }

  /** The same, giving the entry with its name. */
  keep(entry: Entry): Kept {
    return { id: this.add(entry), entry };
  }

  /** Replaces an entry, and tells `done` whether it is safe. A finished match is first set aside. */
  write(id: string, entry: Entry, done?: Done): void {
    const before = this.#held.get(id);
    this.#held.set(id, entry);
    this.tell({ type: 'CHANGED', kept: { id, entry } });
    const isReplaced = before?.summary.phase === 'won' && before.record !== entry.record;
    this.put(id, entry, isReplaced ? asLocal(before) : undefined);
    this.flush(done);
  }

  /** The kept matches that an opened file or link might be one of, newest first. */
  list(): Listed[] {
    return [];
  }

  protected abstract newId(): string;
  protected abstract load(id: string): Entry;
  /** Holds an entry for the next `flush`, which must save `finished` before it. */
  protected abstract put(id: string, entry: Entry, finished?: LocalEntry): void;
  /** Saves all that is held. */
  protected abstract flush(done?: Done): void;
}

function asLocal(entry: Entry): LocalEntry | undefined {
  const { summary, record } = entry;
  const origin = entry.kind === 'remote' ? entry.id : undefined;
  return record === undefined
    ? undefined
    : { kind: 'local', summary, record, score: summary.score ?? NO_SCORE, origin };
}

/** A key that nobody can guess. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
