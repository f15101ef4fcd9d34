import { createHmac, hash, randomBytes } from 'node:crypto';
import {
  access,
  constants,
  mkdir,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { join } from 'node:path';
import { printable } from '../domain/input.js';
import { NOT_SAVED } from '../referee/refusal.js';
import { replaceFile } from '../storage/replaceFile.js';
import { causeOf, hasCode } from '../storage/system.js';
import { LIMITS, HttpError } from './limits.js';
import { lock, type Lock } from './lock.js';
import { Quota } from './quota.js';

const SECRET_BYTES = 32;
/** It only names the process that holds the folder, for whoever is kept out. */
const HOLDER = 'server.lock';
const MATCH = /[\da-f]{24}\.json$/;
const FINISHED = /[\da-f]{24}-\d+\.json$/;
const LEFTOVER = /[\da-f]{24}(-\d+)?\.json\.\d+\.tmp$/;

/** A secret or a key, in the only form in which it is stored. */
export function hashOf(text: string): string {
  return hash('sha256', text, 'base64url');
}

/** The folder in which one server, and no other, keeps a file for each match. */
export class Folder {
  readonly #path: string;
  readonly #secret: Buffer;
  readonly #writes = new Set<Promise<unknown>>();
  readonly #quotas: readonly [matches: Quota, finished: Quota];
  #lock: Lock | undefined;

  private constructor(path: string, held: Lock, secret: Buffer, most: number) {
    this.#path = path;
    this.#lock = held;
    this.#secret = secret;
    this.#quotas = [new Quota(path, MATCH, most), new Quota(path, FINISHED, most)];
  }

  /** Takes a folder, and clears up after any server that was killed in it. */
  static async open(path: string, maxMatches = LIMITS.matches): Promise<Folder> {
    let held: Lock | undefined;
    try {
      if ((await unlessMissing(stat(path)))?.isDirectory() === false) {
        throw new Error('that is a file, not a folder');
      }
      await mkdir(path, { recursive: true, mode: 0o700 });
      await access(path, constants.W_OK);
      held = lock(path);
      if (!held) throw new Error(`another server${await holderOf(path)} is using it`);
      await writeFile(join(path, HOLDER), String(process.pid), { mode: 0o600 });
      for (const name of await readdir(path)) {
        if (LEFTOVER.test(name)) await rm(join(path, name), { recursive: true, force: true });
      }
      return new Folder(path, held, await secretIn(path), maxMatches);
    } catch (error) {
      held?.release();
      throw new Error(`Cannot keep matches in ${printable(path)}: ${causeOf(error)}.`, {
        cause: error,
      });
    }
  }

  /**
   * An unguessable word that the same keys give again. That is how a repeated request gets the same
   * token back, although no token is stored.
   */
  derive(length: number, ...keys: string[]): string {
    const mac = createHmac('sha256', this.#secret).update(JSON.stringify(keys));
    return mac.digest('hex').slice(0, length);
  }

  /** A match's file, if there is one. */
  read(name: string): Promise<string | undefined> {
    return unlessMissing(readFile(join(this.#path, `${name}.json`), 'utf8'));
  }

  /** Replaces a match's file in one step, and returns once that would survive a power cut. */
  async write(name: string, text: string): Promise<void> {
    // A batch's files are begun after all its moves, so that the threads which write are woken once.
    const path = join(this.#path, `${name}.json`);
    const writing = Promise.resolve().then(() => replaceFile(path, text, () => this.#isHeld()));
    this.#writes.add(writing);
    try {
      if (!(await writing)) throw new Error('its folder is no longer held');
    } catch (error) {
      console.error(`A match could not be saved: ${causeOf(error)}.`);
      throw new HttpError(503, NOT_SAVED.code, NOT_SAVED.message);
    } finally {
      this.#writes.delete(writing);
    }
  }

  /** Writes a file that is new, if its kind is under the cap: a match, or a finished one of a series. */
  add(name: string, text: string): Promise<void> {
    const file = `${name}.json`;
    const [matches, finished] = this.#quotas;
    return (MATCH.test(file) ? matches : finished).admit(file, () => this.write(name, text));
  }

  /** Throws if the folder is no longer this server's, which must then answer for none of its matches. */
  checkHeld(): void {
    if (this.#isHeld()) return;
    throw new HttpError(
      503,
      'closed',
      "The server's folder was removed or replaced, so the server must be started again.",
    );
  }

  /** Resolves once the writes that are under way have ended. */
  async written(): Promise<void> {
    await Promise.allSettled(this.#writes);
  }

  /** Frees the folder for another server, once nothing is being written. */
  async close(): Promise<void> {
    while (this.#writes.size > 0) await this.written();
    this.#lock?.release();
    this.#lock = undefined;
  }

  #isHeld(): boolean {
    return this.#lock?.isHeld() ?? false;
  }
}

async function unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}

async function holderOf(folder: string): Promise<string> {
  const id = parseInt((await unlessMissing(readFile(join(folder, HOLDER), 'utf8'))) ?? '');
  return id ? `, process ${id},` : '';
}

async function secretIn(folder: string): Promise<Buffer> {
  const file = join(folder, 'secret');
  const kept = await unlessMissing(readFile(file));
  if (kept && kept.length >= SECRET_BYTES) return kept;

  if (kept) await rename(file, `${file}.damaged`);
  const secret = randomBytes(SECRET_BYTES);
  await writeFile(file, secret, { mode: 0o600, flush: true });
  if (kept ?? (await readdir(folder)).some((name) => name.endsWith('.json'))) {
    const fault = kept ? 'too short, and is kept as secret.damaged' : 'missing';
    console.error(
      `${printable(file)} was ${fault}. With the new one every seat and invitation still works, but a request that made a seat before now can no longer be repeated.`,
    );
  }
  return secret;
}
