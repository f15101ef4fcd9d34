import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Move } from '../../machines/move.js';
import type { Forfeit, Report } from '../../machines/play/report.js';
import { moveSchema } from '../game/moves.js';
import { parseShape } from '../game/shape.js';

/** What a bot is told. */
export type Question = Pick<Report, 'view' | 'shots'>;

/** Why a bot has forfeited, with the line that it last wrote and the end of its standard error. */
export type Fault = {
  readonly reason: Forfeit;
  readonly cause: string;
  readonly line?: string;
  readonly errors: string;
};

/** A bot's move with the line that made it, or why there is none. */
export type Output = { move: Move; line: string } | Omit<Fault, 'errors'>;

/** How much longer a process may take over its first move. */
const STARTING_MS = 5000;

const OPENINGS = ['placeFleet', 'resign'];
const MOST_UNREAD = 100_000;
const KEPT_ERRORS = 1000;
const LAST_WORDS_MS = 200;

/** One run of a bot's command: it is written a line, and answers with a line. */
export class Bot {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #closed: Promise<void>;
  #unread = '';
  #errors = '';
  /** Why no more lines will come. */
  #end: Omit<Fault, 'errors'> | undefined;
  #allowance = STARTING_MS;
  #mayAnswerLate = false;
  #wake = (): void => undefined;

  constructor(command: string) {
    // In a process group of its own, so that whatever it starts can be stopped with it.
    const child = spawn(command, { shell: true, detached: process.platform !== 'win32' });
    const end = (reason: Forfeit, cause: string): void => {
      this.#end ??= { reason, cause };
      this.#wake();
    };
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      if (this.#unread.length <= MOST_UNREAD) this.#unread += text;
      if (this.#unread.length <= MOST_UNREAD) return this.#wake();
      child.stdout.pause();
      end('flood', `It wrote more than ${MOST_UNREAD} characters that were not asked for.`);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#errors = (this.#errors + text).slice(-KEPT_ERRORS);
    });
    // A bot that no longer reads is found out by its silence, or by its end.
    child.stdin.on('error', () => undefined);
    child.on('error', (error) => end('crash', `It could not be started: ${error.message}.`));
    child.on('exit', () => this.kill());
    this.#closed = new Promise((resolve) =>
      child.on('close', (status, signal) => {
        end('crash', `It ended with ${signal ?? `status ${status ?? 0}`}.`);
        resolve();
      }),
    );
    this.#child = child;
  }

  /** Sends a line that needs no answer. */
  tell(question: Question): void {
    this.#child.stdin.write(`${JSON.stringify(question)}\n`);
    this.#mayAnswerLate ||= question.view.phase === 'won';
  }

  /** Sends a line, and waits so long for a move. */
  async ask(question: Question, ms: number): Promise<Output> {
    const limit = ms + this.#allowance;
    this.#allowance = 0;
    this.tell(question);
    const timer = setTimeout(() => {
      this.#end ??= { reason: 'timeout', cause: `It wrote no whole line within ${limit} ms.` };
      this.#wake();
    }, limit);
    try {
      for (;;) {
        this.#unread = this.#unread.trimStart();
        const text = this.#unread.slice(0, this.#unread.indexOf('\n') + 1);
        if (text && this.#end?.reason !== 'flood') {
          this.#unread = this.#unread.slice(text.length);
          const answer = readMove(text.trim());
          // The end of a match needs no answer, but a bot may fire once more or ask for a rematch.
          const isLate =
            this.#mayAnswerLate && 'move' in answer && !OPENINGS.includes(answer.move.type);
          this.#mayAnswerLate = false;
          if (isLate) continue;
          return answer;
        }
        if (this.#end) return { ...this.#end, line: this.#unread.trim() || undefined };
        await new Promise<void>((wake) => (this.#wake = wake));
      }
    } finally {
      clearTimeout(timer);
    }
  }

  /** Stops the bot, and gives the end of its standard error. */
  async stop(): Promise<string> {
    this.kill();
    this.#child.stdout.destroy();
    await Promise.race([
      this.#closed,
      new Promise((resolve) => setTimeout(resolve, LAST_WORDS_MS)),
    ]);
    return this.#errors;
  }

  /** Kills the bot and all that it has started. */
  kill(): void {
    const { pid } = this.#child;
    if (pid === undefined) return;
    try {
      if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      else process.kill(-pid, 'SIGKILL');
    } catch {
      // None of them is left.
    }
  }
}

function readMove(line: string): Output {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return { reason: 'malformed', cause: 'The line is not JSON.', line };
  }
  const move = parseShape('invalid-rules', 'line', moveSchema, json);
  return move.ok
    ? { move: move.value, line }
    : { reason: 'malformed', cause: move.error.message, line };
}
