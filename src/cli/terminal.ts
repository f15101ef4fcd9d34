import { createInterface, type Interface } from 'node:readline';
import { terminalCanvas, type Page } from './canvas.js';
import { lineReader, type Console } from './console.js';

// The alternate screen has no scrollback, and gives the user's own screen back when it is left.
const ENTER_SCREEN = '\x1b[?1049h';
const ERASE = '\x1b[H\x1b[J';
const LEAVE_SCREEN = `${ERASE}\x1b[?1049l`;

/** Plays on a terminal, on a screen of its own that is redrawn for every question. */
export class Terminal implements Console {
  readonly isInteractive = true;
  #input = this.#listen();
  #page: Page = () => [];

  constructor() {
    process.stdout.write(ENTER_SCREEN);
    process.stdout.on('resize', () => this.#redraw());
  }

  show(page: Page, prompt: string): void {
    this.#page = page;
    this.#input.readline.setPrompt(prompt);
    this.#redraw();
  }

  read(): Promise<string | undefined> {
    return this.#input.nextLine();
  }

  /** Starts readline afresh: even with no history, its undo and yank keys bring old text back. */
  conceal(): void {
    this.#input.readline.close();
    this.#input = this.#listen();
  }

  close(): void {
    this.#input.readline.close();
    process.stdout.removeAllListeners('resize');
    process.stdout.write(LEAVE_SCREEN);
  }

  #listen(): { readline: Interface; nextLine: Console['read'] } {
    const readline = createInterface({
      input: process.stdin,
      output: process.stdout,
      historySize: 0,
    });
    // In raw mode these keys reach readline instead of becoming signals.
    readline.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
    readline.on('SIGTSTP', () => this.#suspend());
    return { readline, nextLine: lineReader(readline) };
  }

  #suspend(): void {
    process.stdout.write(LEAVE_SCREEN);
    process.stdin.setRawMode(false);
    // The whole process group stops, as it would have, or `npm start` would keep the shell waiting.
    process.kill(0, 'SIGTSTP');
    process.stdin.setRawMode(true);
    process.stdout.write(ENTER_SCREEN);
    this.#redraw();
  }

  #redraw(): void {
    const canvas = terminalCanvas();
    // Some terminals keep what scrolls off even this screen, so a page never overflows it.
    const lines = this.#page(canvas).slice(1 - canvas.rows);
    process.stdout.write(ERASE + lines.map((line) => `${line}\n`).join(''));
    this.#input.readline.prompt(true);
  }
}
