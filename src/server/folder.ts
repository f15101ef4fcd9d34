import { createHmac, hash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NOT_SAVED } from '../../machines/referee.js';
import { claimPath, rivalsIn } from '../storage/claims.js';
import { replaceFile } from '../storage/replaceFile.js';
import { causeOf, hasCode } from '../storage/system.js';
import { Problem } from './limits.js';

const SECRET_BYTES = 32;

/** A secret or a key, in the only form in which it is stored. */
export function hashOf(text: string): string {
  return hash('sha256', text, 'base64url');
}

/** The folder in which one server, and no other, keeps a file for each match. */
export class Folder {
  readonly #path: string;
  readonly #secret: Buffer;

  private constructor(path: string, secret: Buffer) {
    this.#path = path;
    this.#secret = secret;
  }

  /** Claims a folder until the process ends, and clears up after any server that was killed in it. */
  static claim(path: string): Folder {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    const claim = claimPath(join(path, 'server'));
    writeFileSync(claim, '');
    const rival = rivalsIn(path, (name) => name === 'server').at(0);
    if (rival !== undefined) {
      rmSync(claim);
      throw new Error(
        `another server, process ${rival}, is using it (if that is no server, delete server.${rival}.tmp there)`,
      );
    }
    process.on('exit', () => rmSync(claim, { force: true }));
    rivalsIn(path, (name) => name.endsWith('.json'));

    const file = join(path, 'secret');
    if (!existsSync(file) || readFileSync(file).length < SECRET_BYTES) {
      writeFileSync(file, randomBytes(SECRET_BYTES), { mode: 0o600, flush: true });
    }
    return new Folder(path, readFileSync(file));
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
  async read(name: string): Promise<string | undefined> {
    try {
      return await readFile(join(this.#path, `${name}.json`), 'utf8');
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return undefined;
      throw error;
    }
  }

  /** Replaces a match's file in one step, and returns once that would survive a power cut. */
  async write(name: string, text: string): Promise<void> {
    try {
      await replaceFile(join(this.#path, `${name}.json`), text);
    } catch (error) {
      console.error(`A match could not be saved: ${causeOf(error)}.`);
      throw new Problem(503, NOT_SAVED.code, NOT_SAVED.message);
    }
  }
}
