import { BrowserStore } from '../../src/storage/browserStore.js';

/** One browser's storage, in a Map. Its tabs hear of each other's writing a moment later, unless it `isDeaf`. */
export class Browser {
  texts;
  /** How many characters it can hold. */
  room = Infinity;
  isDeaf = false;
  #listeners = new Map();

  constructor(texts = {}) {
    this.texts = new Map(Object.entries(texts));
  }

  get used() {
    return [...this.texts].flat().join('').length;
  }

  /** The store of a new tab. */
  tab() {
    const tab = {
      names: () => [...this.texts.keys()],
      read: (name) => this.texts.get(name) ?? null,
      write: (name, text) => this.#write(tab, name, text),
      watch: (listener) => {
        this.#listeners.set(listener, tab);
        return () => this.#listeners.delete(listener);
      },
    };
    return new BrowserStore(tab);
  }

  #write(writer, name, text) {
    const growth = (text?.length ?? 0) - (this.texts.get(name)?.length ?? -name.length);
    if (text === null) this.texts.delete(name);
    else if (growth > 0 && this.room < Infinity && this.used + growth > this.room) return false;
    else this.texts.set(name, text);

    for (const [listener, tab] of this.#listeners) {
      if (tab === writer || this.isDeaf) continue;
      void Promise.resolve().then(() => this.#listeners.has(listener) && listener());
    }
    return true;
  }
}
