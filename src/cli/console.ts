import type { Interface } from 'node:readline';
import type { Page } from './canvas.js';

/** Where a match is played: a terminal, or a pipe. */
export type Console = {
  /** Whether a person is watching, and so needs curtains, confirmations and time. */
  readonly isInteractive: boolean;
  /** Shows a page above a prompt. */
  show(page: Page, prompt: string): void;
  /** The next line typed, or nothing once input has ended. */
  read(): Promise<string | undefined>;
  /** Forgets everything typed so far. */
  conceal(): void;
  close(): void;
};

/** Reads lines one at a time, keeping those that arrive before they are asked for. */
export function lineReader(readline: Interface): () => Promise<string | undefined> {
  const lines = readline[Symbol.asyncIterator]();
  return async () => {
    const next = await lines.next();
    return next.done ? undefined : next.value;
  };
}
