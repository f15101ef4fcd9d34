import { archiveOf, Store } from '../../src/storage/store.js';

/** A store whose entries are in a Map. While it has a `failure`, it says that it cannot write. */
export class MapStore extends Store {
  entries = new Map();
  times = new Map();
  failure;
  #count = 0;

  newId() {
    while (this.entries.has(`#${this.#count}`)) this.#count++;
    return `#${this.#count}`;
  }
  get(id) {
    return this.entries.get(id);
  }
  put(id, entry, done, time) {
    this.times.set(id, time);
    const finished = archiveOf(this.entries.get(id), entry);
    if (finished) this.entries.set(this.newId(), finished);
    this.entries.set(id, entry);
    this.retry(done);
  }
  retry(done) {
    done?.(this.failure);
  }
  list() {
    return [...this.entries].map(([id, entry]) => ({ id, entry, time: this.times.get(id) ?? 0 }));
  }
  remove(id) {
    this.entries.delete(id);
  }
}
