import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import type { Move } from '../../machines/move.js';
import { moveSchema } from '../game/moves.js';
import { parseShape } from '../game/shape.js';
import type { Forfeit } from '../referee/forfeit.js';
import type { Report } from '../referee/report.js';
import { Log } from './log.js';
import type { Settings } from './settings.js';
import { TimeLimit } from './timeLimit.js';

/** What a bot is told. */
export type Prompt = Pick<Report, 'view' | 'shots'>;

/** Why a bot has given no move that counts, with the line that it last wrote. */
export type BotError = { readonly reason: Forfeit; readonly cause: string; readonly line?: string };

/** A bot's move with the line that made it, or why there is none. */
export type Output = { move: Move; line: string } | BotError;

const OPENINGS = ['placeFleet', 'resign'];
const MOST_UNREAD = 100_000;
const KEPT_ERRORS = 1000;
const LAST_WORDS_MS = 200;
/** How long a bot has to end by itself, once its input is closed. */
const GRACE_MS = 2000;

/** One run of a bot's command: it is written a line, and answers with a line. */
export class Bot {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #closed: Promise<void>;
  readonly #moveTime: number;
  #startTimeLeft: number;
  #log: Log | undefined;
  #unread = '';
  #errors = '';
  /** Why no more lines will come. */
  #end: BotError | undefined;
  #mayAnswerLate = false;
  #isKilled = false;
  #wake = (): void => undefined;

  constructor(command: string, { moveTime, startTime }: Settings) {
    // In a process group of its own, so that whatever it starts can be stopped with it.
    const child = spawn(command, { shell: true, detached: process.platform !== 'win32' });
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.#log?.write('output', text);
      if (this.#unread.length <= MOST_UNREAD) this.#unread += text;
      if (this.#unread.length <= MOST_UNREAD) return this.#wake();
      child.stdout.pause();
      this.#fail('flood', `It wrote more than ${MOST_UNREAD} characters that were not asked for.`);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#log?.write('errors', text);
      this.#errors = (this.#errors + text).slice(-KEPT_ERRORS);
    });
    // A bot that no longer reads is found out by its silence, or by its end.
    child.stdin.on('error', () => undefined);
    child.on('error', (error) => this.#fail('crash', `It could not be started: ${error.message}.`));
    child.on('exit', () => this.kill());
    this.#closed = new Promise((resolve) =>
      child.on('close', (status, signal) => {
        this.#fail('crash', `It ended with ${signal ?? `status ${status ?? 0}`}.`);
        resolve();
      }),
    );
    this.#child = child;
    this.#moveTime = moveTime;
    this.#startTimeLeft = startTime;
  }

  /** The id of the bot's process group, until that has been killed. */
  get group(): number | undefined {
    return this.#isKilled ? undefined : this.#child.pid;
  }

  /** Ends any log that is being written, and goes on in the file that is given. */
  logTo(path: string | undefined): void {
    const last = this.#log;
    this.#log = path === undefined ? undefined : new Log(path);
    last?.close();
  }

  /** Sends a line, and waits for a move. */
  async ask(question: Prompt): Promise<Output> {
    const ms = Math.round(this.#moveTime + this.#startTimeLeft);
    this.#send(question);
    const limit = new TimeLimit(ms, () => this.#fail('timeout', describeTimeout(this.#unread, ms)));
    try {
      return await this.#answer();
    } finally {
      const overrun = Math.max(limit.stop() - this.#moveTime, 0);
      this.#startTimeLeft = Math.max(this.#startTimeLeft - overrun, 0);
    }
  }

  /** Tells how a game has ended. One that ended before the bot had fired does not count as its first. */
  tellEnd(question: Prompt): void {
    this.#send(question);
    this.#mayAnswerLate = true;
    if (question.shots.some(({ by }) => by === question.view.viewer)) this.#startTimeLeft = 0;
  }

  /** Stops a bot that has forfeited, and gives the end of its standard error. */
  async dismiss({ reason, cause }: BotError): Promise<string> {
    this.kill();
    this.#child.stdout.destroy();
    await Promise.race([this.#closed, pause(LAST_WORDS_MS)]);
    this.#log?.write('arena', `It forfeits (${reason}). ${cause}\n`);
    this.logTo(undefined);
    return this.#errors;
  }

  /** Closes the bot's input, and gives it a moment to save its work and end. */
  async finish(): Promise<void> {
    this.#child.stdin.end();
    await Promise.race([this.#closed, pause(GRACE_MS)]);
    this.kill();
    this.logTo(undefined);
  }

  /** Kills the bot and all that it has started. It does so only once, since an id can be given out again. */
  kill(): void {
    const { group } = this;
    this.#isKilled = true;
    if (group === undefined) return;
    if (process.platform !== 'win32') return killGroup(group);
    // Windows has no groups, and holds an id only for as long as its process runs.
    if (this.#child.exitCode === null) spawnSync('taskkill', ['/pid', String(group), '/t', '/f']);
  }

  #send(question: Prompt): void {
    const line = `${JSON.stringify(question)}\n`;
    this.#log?.write('input', line);
    this.#child.stdin.write(line);
  }

  async #answer(): Promise<Output> {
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
  }

  #fail(reason: Forfeit, cause: string): void {
    this.#end ??= { reason, cause };
    this.#wake();
  }
}

/** Kills whatever is left of a process group. */
export function killGroup(group: number): void {
  try {
    process.kill(-group, 'SIGKILL');
  } catch {
    // None of them is left.
  }
}

function describeTimeout(unread: string, ms: number): string {
  return unread.trim()
    ? `It wrote no whole line within ${ms} ms. A move must end with a newline.`
    : `It wrote nothing within ${ms} ms. A bot must flush its output after each line. If it only needs longer, raise --move-time or --start-time.`;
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
