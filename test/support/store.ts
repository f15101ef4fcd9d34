import { Store } from '../../src/storage/store.js';

/** A store whose entries are in a Map. */
export class MapStore extends Store {
  entries = new Map();

  hear(request) {
    if (request.type === 'REMOVE') this.entries.delete(request.id);
    super.hear(request);
    this.flush();
  }
  list() {
    return [...this.entries].map(([id, entry]) => ({ id, entry, time: 0 }));
  }
  newId() {
    return `#${this.entries.size}`;
  }
  load(id) {
    return this.entries.get(id);
  }
  put(id, entry, finished) {
    if (finished) this.entries.set(this.newId(), finished);
    this.entries.set(id, entry);
  }
  flush(done) {
    this.tell({ type: 'LISTED', matches: this.list() });
    done?.(true);
  }
}
