import {
  asRecord,
  seriesIdOf,
  type Conflict,
  type Entry,
  type Listed,
  type LocalEntry,
} from '../../machines/play/entry.js';

/** Hears how a write ended, at once or later: with a sentence on why, if it failed. */
export type Done = (failure?: string) => void;

/** Where a device keeps its matches. Whatever cannot be written is held, and tried again with the next write. */
export abstract class Store {
  /** A name under which nothing is kept yet. */
  abstract newId(): string;

  /** An entry, once its moves have proved legal. It throws if there is none. */
  abstract get(id: string): Entry;

  /**
   * Writes an entry, with its `time` if it was played earlier than now. A finished match that it
   * replaces is first archived, under a name of its own.
   */
  abstract put(id: string, entry: Entry, done?: Done, time?: number): void;

  /** Writes whatever could not be written before. */
  abstract retry(done: Done): void;

  /** The kept matches, newest first. A store for a single match has no list. */
  list(): Listed[] {
    return [];
  }

  /** Deletes one of the listed matches. */
  remove?(id: string): void;

  /** Calls the listener whenever another tab has written, until the returned function is called. */
  watch?(listener: (conflicts: readonly Conflict[]) => void): () => void;
}

/** The finished match that an entry is about to replace, as an entry of its own. */
export function archiveOf(before: Entry | undefined, entry: Entry): LocalEntry | undefined {
  if (before?.summary.phase !== 'won' || !before.record || before.record === entry.record) {
    return undefined;
  }
  return { ...asRecord(before, before.record), series: seriesIdOf(entry) };
}

/** A key that nobody can guess. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
