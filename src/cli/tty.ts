import { emitKeypressEvents, type Interface, type Key } from 'node:readline';
import { printable } from '../domain/input.js';
import { LONGEST_ANSWER } from './dialogue.js';
import { heightOf, terminalCanvas, widthOf, type Canvas } from './text.js';

/** What a terminal reports: a line that was entered, a key that edits none, or a new size. */
export type Listener = {
  onLine(line: string): void;
  onKey(name: string): void;
  /** The lines to show, in a canvas that leaves room for the prompt under them. */
  draw(canvas: Canvas): string[];
  prompt(): string;
};

// The alternate screen has no scrollback, and gives the user's own screen back when it is left.
const ENTER_SCREEN = '\x1b[?1049h';
const ERASE = '\x1b[H\x1b[J';
const LEAVE_SCREEN = `${ERASE}\x1b[?1049l`;
const INTERRUPTED = 130;

/**
 * A terminal in raw mode, on a screen of its own. It edits one line itself, since readline would take
 * the arrow keys, and keeps earlier text that the next player could call back.
 */
export class Tty {
  readonly #listener: Listener;
  #line = '';
  #lastKey: string | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
    // By default, a letter typed within half a second of Esc is taken for part of it.
    emitKeypressEvents(process.stdin, { escapeCodeTimeout: 50 } as unknown as Interface);
    process.stdin.on('keypress', (text: string | undefined, key: Key) => this.#press(text, key));
    // A closed window shows as either, whichever comes first.
    for (const end of ['end', 'error']) process.stdin.on(end, () => listener.onKey('ctrl-d'));
    process.stdout.on('resize', () => this.redraw());
    this.#enter();
  }

  redraw(): void {
    if (process.stdin.listenerCount('keypress') === 0) return;
    const whole = terminalCanvas();
    const prompt = this.#listener.prompt() + this.#line;
    const rows = whole.rows - Math.floor(widthOf(prompt) / whole.columns) - 1;
    const lines = this.#listener.draw({ ...whole, rows });
    // Some terminals keep what scrolls off even this screen, so a page never overflows it.
    while (lines.length > 0 && heightOf(lines, whole) > rows) lines.shift();
    process.stdout.write(ERASE + [...lines, prompt].join('\n'));
  }

  close(): void {
    process.stdin.removeAllListeners('keypress');
    process.stdout.removeAllListeners('resize');
    this.#leave();
    process.stdin.pause();
  }

  #enter(): void {
    process.stdin.setRawMode(true);
    process.stdout.write(ENTER_SCREEN);
  }

  #leave(): void {
    process.stdout.write(LEAVE_SCREEN);
    process.stdin.setRawMode(false);
  }

  #press(text: string | undefined, { name = '', ctrl }: Key): void {
    const [key, line] = [ctrl ? `ctrl-${name}` : name, this.#line];
    const isEndOfCrLf = key === 'enter' && this.#lastKey === 'return';
    this.#lastKey = key;

    if (key === 'ctrl-c') process.exit(INTERRUPTED);
    else if (key === 'ctrl-z') this.#suspend();
    else if (key === 'backspace') this.#line = Array.from(line).slice(0, -1).join('');
    else if (key === 'ctrl-w') this.#line = line.replace(/\S*\s*$/, '');
    else if (key === 'ctrl-u' || key === 'escape') this.#line = '';
    else if (key === 'return' || key === 'enter') {
      this.#line = '';
      if (!isEndOfCrLf) this.#listener.onLine(line.trim());
    } else if (text && printable(text) === text && (line !== '' || key !== 'space')) {
      this.#line = (line + text).slice(0, LONGEST_ANSWER);
    } else this.#listener.onKey(key);
    this.redraw();
  }

  #suspend(): void {
    // Windows has no job control.
    if (process.platform === 'win32') return;
    this.#leave();
    // The whole process group stops, as it would have, or `npm start` would keep the shell waiting.
    process.kill(0, 'SIGTSTP');
    this.#enter();
    // A stopped job is not told that its window has changed, and Node reads the size only when told.
    process.kill(process.pid, 'SIGWINCH');
  }
}
