import { appendFileSync, closeSync, openSync } from 'node:fs';
import { printableLines } from '../domain/input.js';

/** What begins each line of a log, by where it went. */
const MARKS = { input: '> ', output: '< ', errors: '! ', arena: '# ' };

/** A log keeps this many bytes from its start, and as many from its end. */
const HALF = 500_000;
const ROOM_FOR_NOTE = 100;

/** Where a line of a log went: to a bot, from it, to its standard error, or from the arena to the reader. */
export type Channel = keyof typeof MARKS;

/** One bot's side of one game, in a file of at most a megabyte. */
export class Log {
  readonly #file: number;
  #size = 0;
  #end = Buffer.alloc(0);
  /** The channel whose last line has yet to end. */
  #open: Channel | undefined;

  constructor(path: string) {
    this.#file = openSync(path, 'w');
  }

  write(channel: Channel, text: string): void {
    const isWhole = text.endsWith('\n');
    const start = channel === this.#open ? '' : (this.#open ? '\n' : '') + MARKS[channel];
    const body = printableLines(text.replace(/\r?\n$/, '')).join(`\n${MARKS[channel]}`);
    this.#open = isWhole ? undefined : channel;

    const bytes = Buffer.from(start + body + (isWhole ? '\n' : ''));
    const room = Math.max(HALF - this.#size, 0);
    if (room > 0) appendFileSync(this.#file, bytes.subarray(0, room));
    this.#end = Buffer.concat([this.#end, bytes.subarray(room)]).subarray(ROOM_FOR_NOTE - HALF);
    this.#size += bytes.length;
  }

  /** Writes the end, which was held back in case more followed. */
  close(): void {
    const dropped = this.#size - HALF - this.#end.length;
    if (dropped > 0)
      appendFileSync(this.#file, `\n${MARKS.arena}${dropped} bytes are left out here.\n`);
    appendFileSync(this.#file, this.#end);
    closeSync(this.#file);
  }
}
