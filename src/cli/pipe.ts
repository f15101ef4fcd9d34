import { createInterface } from 'node:readline';
import { printable } from '../domain/input.js';
import { plainCanvas } from './canvas.js';
import { lineReader, type Console } from './console.js';

const LONGEST_ECHO = 80;

/** Plays over plain streams: a transcript with no escape codes, in which blank lines do not count. */
export function openPipe(): Console {
  const readline = createInterface({ input: process.stdin, crlfDelay: Infinity });
  const nextLine = lineReader(readline);
  return {
    isInteractive: false,
    show(page, prompt) {
      process.stdout.write(['', ...page(plainCanvas()), prompt].join('\n'));
    },
    async read() {
      let line;
      do line = (await nextLine())?.trim();
      while (line === '');
      process.stdout.write(`${printable(line?.slice(0, LONGEST_ECHO) ?? '')}\n`);
      return line;
    },
    conceal: () => undefined,
    close() {
      readline.close();
      process.stdin.destroy();
    },
  };
}
