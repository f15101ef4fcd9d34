import { storedEntry, type Entry, type StoredEntry } from './entry.js';
import { Store, type Done } from './store.js';

/** Holds the present match alone, for a caller who decides when and where to save it. */
export class MemoryStore extends Store {
  #entry: Entry | undefined;

  get(): Entry {
    if (!this.#entry) throw new Error('No match has been opened.');
    return this.#entry;
  }

  put(entry: Entry, done?: Done): void {
    this.#entry = entry;
    done?.();
  }

  retry(done: Done): void {
    done();
  }

  list(): StoredEntry[] {
    return this.#entry ? [storedEntry(this.#entry)] : [];
  }
}
