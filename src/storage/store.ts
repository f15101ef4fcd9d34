import type { Conflict, Entry, StoredEntry, RemoteEntry } from './entry.js';

/** Hears how a write ended, at once or later: with a sentence on why, if it failed. */
export type Done = (failure?: string) => void;

/** Where a device keeps its matches. Whatever cannot be written is held, and tried again with the next write. */
export abstract class Store {
  /** An entry, once its moves have proved legal. It throws if there is none. */
  abstract get(id: string): Entry;

  /** Writes an entry under its identity, with its `time` if it was played earlier than now. */
  abstract put(entry: Entry, done?: Done, time?: number): void;

  /** Writes whatever could not be written before. */
  abstract retry(done: Done): void;

  /** The kept matches, newest first. */
  abstract list(): StoredEntry[];

  /** Writes the match at which a series on a server now stands. A store for many matches also keeps those that it replaces. */
  follow(entry: RemoteEntry, done?: Done): void {
    this.put(entry, done);
  }

  /** Deletes one of the listed matches. */
  remove?(id: string): void;

  /** Calls the listener whenever another tab has written, until the returned function is called. */
  watch?(listener: (conflicts: readonly Conflict[]) => void): () => void;
}

/** A key that nobody can guess. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
