import { causeOf } from '../storage/system.js';
import type { Folder } from './folder.js';
import { HostedMatch } from './hostedMatch.js';
import { parseFile } from './matchFile.js';
import { Problem } from './limits.js';

/** The length of a match's id, in hexadecimal digits. */
export const ID_LENGTH = 24;

const ID = new RegExp(`^[0-9a-f]{${ID_LENGTH}}$`);
const SWEEP_MS = 30_000;

type Held = { readonly match: Promise<HostedMatch>; wasUsed: boolean; loaded?: HostedMatch };

/** The matches in memory. Any other is read from its file when it is next asked for. */
export class Matches {
  readonly #folder: Folder;
  readonly #held = new Map<string, Held>();

  constructor(folder: Folder) {
    this.#folder = folder;
    setInterval(() => this.sweep(), SWEEP_MS).unref();
  }

  /** A match by its id. With `open`, one that does not exist is begun with the file that it gives. */
  find(id: string, open?: () => Promise<string>): Promise<HostedMatch> {
    const held = this.#held.get(id) ?? { match: this.#load(id, open), wasUsed: true };
    held.wasUsed = true;
    if (!this.#held.has(id)) {
      this.#held.set(id, held);
      held.match.then(
        (match) => (held.loaded = match),
        () => this.#held.delete(id),
      );
    }
    return held.match;
  }

  /** Lets go of the matches that nobody watches, or has asked for since the last sweep. */
  sweep(): void {
    for (const [id, held] of this.#held) {
      if (!held.wasUsed && held.loaded?.isIdle) this.#held.delete(id);
      held.wasUsed = false;
    }
  }

  async #load(id: string, open?: () => Promise<string>): Promise<HostedMatch> {
    let text = ID.test(id)
      ? await this.#folder.read(id).catch((error: unknown) => damaged(id, causeOf(error)))
      : undefined;
    if (text === undefined) {
      if (!open) throw new Problem(404, 'no-such-match', 'This server has no such match.');
      text = await open();
      await this.#folder.write(id, text);
    }
    const filed = parseFile(text);
    return new HostedMatch(
      id,
      this.#folder,
      filed.ok ? filed.value : damaged(id, filed.error.message),
      text,
    );
  }
}

function damaged(id: string, cause: string): never {
  // The cause may quote the file, fleets and all, so only the operator hears it.
  console.error(`${id}.json cannot be opened. ${cause}`);
  throw new Problem(503, 'damaged', "This match's file on the server cannot be read.");
}
