import {
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '../domain/input.js';
import { andThen } from '../domain/result.js';
import { LARGEST_RECORD } from '../game/record.js';
import { storedEntry, type Entry, type StoredEntry, type Summary } from './entry.js';
import { decodeFile, fileOf, formatEntry, openEntry } from './entryText.js';
import { replaceFile } from './replaceFile.js';
import { Store, type Done } from './store.js';
import { causeOf, stateFolder } from './system.js';
import { otherWriters } from './tempFiles.js';

const TRIES = 40;
const LONGEST_WAIT_MS = 25;

/**
 * Keeps one run's match in one file, and never writes over a match that is not its own. It lists no
 * other: a terminal that opens a link is another player, even on the host's own machine.
 */
export class FileStore extends Store {
  /** The file that the match is saved to. */
  path: string;

  readonly #isNamed: boolean;
  readonly #warn: (warning: string) => void;
  /** The file as this process last read or wrote it, so that another's writing is noticed. */
  #seen: Buffer | undefined;
  /** The match as it was last read or put. */
  #entry: Entry | undefined;
  #unsaved: Entry | undefined;
  #saving = Promise.resolve();
  readonly #finished: Entry[] = [];

  constructor(path: string | undefined, warn: (warning: string) => void) {
    super();
    const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
    this.path = path ?? join(stateFolder(), `${time}-${process.pid}.json`);
    this.#isNamed = path !== undefined;
    this.#warn = warn;
  }

  list(): StoredEntry[] {
    return this.#entry ? [storedEntry(this.#entry)] : [];
  }

  get(path: string): Entry {
    const { entry, bytes } = readEntry(path);
    this.path = lstatSync(path).isSymbolicLink() ? realpathSync(path) : path;
    this.#seen = bytes;
    return (this.#entry = entry);
  }

  put(entry: Entry, done?: Done): void {
    const { summary, record } = this.#entry ?? {};
    const finished = summary?.winner && record && record !== entry.record && this.#entry;
    // A match on this device gets a file in the state folder only once its first move is made.
    const isUntouched = !this.#entry && !this.#isNamed && entry.kind === 'local';
    // A match that is only watched has no seat to return to, and would hide one from `resume`.
    const isWatched = entry.kind === 'remote' && !entry.seat;
    this.#entry = entry;
    if (!isUntouched && !isWatched) {
      this.#unsaved = entry;
      if (finished) this.#finished.push(finished);
    }
    this.retry(done);
  }

  retry(done?: Done): void {
    this.#saving = this.#saving.then(async () => {
      const failure = await this.#save().catch(
        (error: unknown) =>
          `The match could not be saved to ${printable(this.path)}: ${causeOf(error)}.`,
      );
      done?.(failure);
    });
  }

  /** Whether the file holds all that was put. */
  get isSaved(): boolean {
    return this.#seen !== undefined && !this.#unsaved;
  }

  /** Resolves once no save is under way; the end of one may start the next. */
  async settled(): Promise<void> {
    for (let last; last !== this.#saving;) await (last = this.#saving);
  }

  async #save(): Promise<undefined> {
    const entry = this.#unsaved;
    if (!entry) return;
    if (dirname(this.path) === stateFolder()) mkdirSync(stateFolder(), { recursive: true });
    for (; this.#finished.length > 0; this.#finished.shift()) {
      await writeBeside(this.path, fileOf(this.#finished[0]));
    }
    const text = entry.kind === 'local' ? entry.record : formatEntry(entry);
    if (!(await replace(this.path, this.#seen, text))) {
      const taken = printable(this.path);
      this.path = await writeBeside(this.path, text);
      this.#warn(
        `Something else changed ${taken}, so this match is now saved as ${printable(this.path)}.`,
      );
    }
    this.#seen = Buffer.from(text);
    if (this.#unsaved === entry) this.#unsaved = undefined;
  }
}

/** Opens a saved match, without changing its file. */
export function readEntry(path: string): { entry: Entry; bytes: Buffer } {
  let bytes;
  try {
    bytes = readStart(path);
  } catch (error) {
    throw new Error(`Cannot read ${printable(path)}: ${causeOf(error)}.`, { cause: error });
  }
  const entry = andThen(decodeFile(bytes), openEntry);
  if (!entry.ok) throw new Error(`Cannot open ${printable(path)}. ${entry.error.message}`);
  return { entry: entry.value, bytes };
}

/** The wanted match in the state folder that was played last, passing over what is no match. */
export function latestSaved(
  isWanted: (summary: Summary) => boolean,
  skip: (reason: string) => void,
): string | undefined {
  const folder = stateFolder();
  if (!statSync(folder, { throwIfNoEntry: false })) return undefined;
  otherWriters(folder, isSave);
  const newestFirst = readdirSync(folder)
    .filter(isSave)
    .map((name) => ({ path: join(folder, name), time: timeOf(join(folder, name)) }))
    .filter(({ time }) => time > -Infinity)
    .sort((a, b) => b.time - a.time);

  return newestFirst.find(({ path }) => {
    try {
      return isWanted(readEntry(path).entry.summary);
    } catch (error) {
      skip(causeOf(error));
      return false;
    }
  })?.path;
}

function isSave(name: string): boolean {
  return name.endsWith('.json');
}

/** When a file was last written. A folder, a pipe or a dead link has no such time. */
function timeOf(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.mtimeMs : -Infinity;
  } catch {
    return -Infinity;
  }
}

/** One byte past the limit is enough to refuse a file of any size. */
function readStart(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    const chunks: Buffer[] = [];
    for (let size = 0, count = 1; count > 0 && size <= LARGEST_RECORD; size += count) {
      const chunk = Buffer.allocUnsafe(2 ** 14);
      count = readSync(file, chunk);
      chunks.push(chunk.subarray(0, count));
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(file);
  }
}

/** Writes a file if it is absent or as expected. The temporary file makes the check and the write one step. */
async function replace(path: string, expected: Buffer | undefined, text: string): Promise<boolean> {
  const isAlone = (): boolean =>
    otherWriters(dirname(path), (name) => name === basename(path)).length === 0;
  for (let tries = 0; tries < TRIES && isAbsentOr(expected, path); tries++) {
    if (await replaceFile(path, text, () => isAlone() && isAbsentOr(expected, path))) return true;
    await sleep(Math.random() * LONGEST_WAIT_MS);
  }
  return false;
}

function isAbsentOr(expected: Buffer | undefined, path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return !stats || (stats.isFile() && expected !== undefined && readStart(path).equals(expected));
}

/** Writes to the first free name of `match-1.json`, `match-2.json` and so on, and gives it. */
async function writeBeside(path: string, text: string): Promise<string> {
  const extension = extname(path);
  for (let number = 1; ; number++) {
    const other = `${path.slice(0, path.length - extension.length)}-${number}${extension}`;
    if (await replace(other, undefined, text)) return other;
  }
}
