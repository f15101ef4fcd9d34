import { lstatSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { printable } from '../domain/input.js';
import type { HotSeat } from '../hotSeat/hotSeat.js';
import { causeOf, Failure } from './failure.js';
import { stateFolder } from './records.js';

/** The file that a sitting is saved to. It never overwrites a match other than its own. */
export class SaveFile {
  path: string;
  /** Whether the file holds the latest move. */
  isSaved = false;
  /** What the player should know about the latest attempt to save. */
  warning: string | undefined;

  /** Identifies the file as this process last saw it, so that another's writing is noticed. */
  #stamp: string | undefined;
  #holdsFinishedMatch = false;

  private constructor(path: string) {
    this.path = path;
  }

  /** A file that is yet to be written. */
  static create(path: string): SaveFile {
    if (stampOf(path) !== undefined) {
      const name = printable(path);
      throw new Failure(
        `${name} already exists. To go on with that match, run: battleship resume ${name}`,
      );
    }
    return new SaveFile(path);
  }

  /** The file that a sitting was resumed from. */
  static reopen(path: string, seat: HotSeat): SaveFile {
    const file = new SaveFile(lstatSync(path).isSymbolicLink() ? realpathSync(path) : path);
    file.#remember(seat);
    return file;
  }

  /** Saves the sitting. A failure becomes a warning, since the match can go on without it. */
  write(seat: HotSeat): void {
    let warning;
    try {
      const stamp = stampOf(this.path);
      if (stamp !== undefined && stamp !== this.#stamp) {
        const taken = printable(this.path);
        this.path = unusedBeside(this.path);
        warning = `Something else changed ${taken}, so this match is now saved as ${printable(this.path)}.`;
      } else if (stamp !== undefined && this.#holdsFinishedMatch) {
        renameSync(this.path, unusedBeside(this.path));
      }
      if (dirname(this.path) === stateFolder()) mkdirSync(stateFolder(), { recursive: true });
      replaceAtomically(this.path, seat.save());
      this.#remember(seat);
    } catch (error) {
      this.isSaved = false;
      warning = `The match could not be saved to ${printable(this.path)}: ${causeOf(error)}.`;
    }
    if (warning && warning !== this.warning) process.stderr.write(`${warning}\n`);
    this.warning = warning;
  }

  #remember(seat: HotSeat): void {
    this.isSaved = true;
    this.#stamp = stampOf(this.path);
    this.#holdsFinishedMatch = seat.getSnapshot().kind === 'result';
  }
}

/** A reader, or a crash, finds either the old text or the new one, never a part. */
function replaceAtomically(path: string, text: string): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, text, { mode: 0o600, flush: true });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function stampOf(path: string): string | undefined {
  try {
    const { ino, size, mtimeMs } = lstatSync(path);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return undefined;
  }
}

/** For `match.json`, the first free name of `match-1.json`, `match-2.json` and so on. */
function unusedBeside(path: string): string {
  const extension = extname(path);
  for (let number = 1; ; number++) {
    const candidate = `${path.slice(0, path.length - extension.length)}-${number}${extension}`;
    if (stampOf(candidate) === undefined) return candidate;
  }
}
