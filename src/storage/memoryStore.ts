import type { Entry } from '../../machines/play/entry.js';
import { Store, type Done } from './store.js';

/** Holds one match, for a caller who decides when and where to save it. */
export class MemoryStore extends Store {
  #entry: Entry | undefined;

  protected newId(): string {
    return 'match';
  }

  protected load(): Entry {
    if (!this.#entry) throw new Error('No match has been opened.');
    return this.#entry;
  }

  protected put(_: string, entry: Entry): void {
    this.#entry = entry;
  }

  protected flush(done?: Done): void {
    done?.(true);
  }
}
