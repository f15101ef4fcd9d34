import { readdirSync } from 'node:fs';
import { HttpError } from './limits.js';

/** Counting holds every request up, so a full folder waits this long for each file before it is counted again. */
const PAUSE_MS = 0.05;

/** A cap on the files of one kind in a folder, from which the host may remove some at any time. */
export class Quota {
  readonly #folder: string;
  readonly #kind: RegExp;
  readonly #most: number;
  readonly #beingWritten = new Set<string>();
  /** It starts as full, so that the first new file has the folder counted. */
  #count: number;
  #nextCount = 0;

  constructor(folder: string, kind: RegExp, most: number) {
    this.#folder = folder;
    this.#kind = kind;
    this.#most = this.#count = most;
  }

  /** Has a new file written, if there is room for it. */
  async admit(name: string, write: () => Promise<void>): Promise<void> {
    if (this.#count >= this.#most) this.#recount();
    if (this.#count >= this.#most) {
      throw new HttpError(507, 'full', 'This server has no room for another match.');
    }
    this.#count++;
    this.#beingWritten.add(name);
    await write().finally(() => this.#beingWritten.delete(name));
  }

  #recount(): void {
    if (performance.now() < this.#nextCount) return;
    const stored = readdirSync(this.#folder).filter((name) => this.#kind.test(name));
    this.#count = new Set([...stored, ...this.#beingWritten]).size;
    this.#nextCount = performance.now() + PAUSE_MS * stored.length;
  }
}
