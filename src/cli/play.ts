import { setTimeout as pause } from 'node:timers/promises';
import { Board } from '../domain/board.js';
import { Coordinate } from '../domain/coordinate.js';
import type { Placement } from '../domain/placement.js';
import { andThen, type Result } from '../domain/result.js';
import { COMPUTER_PAUSE_MS, type Command, type HotSeat } from '../hotSeat/hotSeat.js';
import type { Screen } from '../hotSeat/screen.js';
import { latestShipAt } from '../hotSeat/marks.js';
import type { Gaze } from './boards.js';
import type { Page } from './canvas.js';
import type { Console } from './console.js';
import { HELP, NO, normalised, questionFor, type Question } from './dialogue.js';
import { drawScreen } from './pages.js';
import type { SaveFile } from './saveFile.js';
import { wrap } from './text.js';

const QUIT = ['quit', 'q', 'exit'];

/** The conversation of a sitting: it shows the screen, reads an answer and sends it as a command. */
export class Play {
  readonly #seat: HotSeat;
  readonly #console: Console;
  readonly #file: SaveFile;
  /** The fleets that `undo` goes back through. */
  #earlier: Placement[][] = [];
  #gaze: Gaze = {};
  #mistake: string | undefined;

  constructor(seat: HotSeat, console: Console, file: SaveFile) {
    this.#seat = seat;
    this.#console = console;
    this.#file = file;
  }

  /** Plays until a player quits or input ends, and says which. */
  async run(): Promise<'quit' | 'input ended'> {
    for (;;) {
      const screen = this.#seat.getSnapshot();
      const question = questionFor(screen, this.#earlier.at(-1));
      let answer = await this.#ask(screen, question);
      while (answer !== undefined && ['help', '?'].includes(normalised(answer))) {
        answer = await this.#help();
        if (answer === '') answer = await this.#ask(screen, question);
      }
      if (answer === undefined) return 'input ended';

      const word = normalised(answer);
      if (QUIT.includes(word) || (screen.kind === 'result' && NO.includes(word))) return 'quit';
      this.#obey(screen, question, answer);

      // A script's spare lines after the last shot are no mistake.
      if (screen.kind === 'result' && this.#mistake && !this.#console.isInteractive) return 'quit';
    }
  }

  async #ask(screen: Screen, { prompt, hint }: Question): Promise<string | undefined> {
    const { isInteractive } = this.#console;
    const [gaze, mistake, warning] = [this.#gaze, this.#mistake, this.#file.warning];
    this.#mistake = undefined;
    const page: Page = (canvas) => {
      const say = (text: string | undefined, style: 'red' | 'dim'): string[] =>
        text ? wrap(text, canvas.columns).map((line) => canvas.paint(style, line)) : [];
      if (!isInteractive && mistake) return [mistake];
      return [
        ...drawScreen(screen, canvas, gaze),
        ...(isInteractive ? say(warning, 'red') : []),
        ...(mistake ? say(mistake, 'red') : say(hint, 'dim')),
      ];
    };

    if (!isInteractive && needsNoAnswer(screen)) {
      if (screen.kind === 'peeking' || screen.kind === 'placing') {
        this.#console.show((canvas) => drawScreen(screen, canvas), '');
      }
      return '';
    }
    this.#console.show(page, prompt);
    return screen.kind === 'computerAiming' ? pause(COMPUTER_PAUSE_MS, '') : this.#console.read();
  }

  #send(command: Command, isUndo: boolean): Result<unknown> {
    const before = this.#seat.getSnapshot();
    const result = this.#seat.send(command);
    if (!result.ok) return result;

    const after = this.#seat.getSnapshot();
    if (before.kind === 'placing' && after.kind === 'placing') {
      if (isUndo) this.#earlier.pop();
      else this.#earlier.push(Board.placements(before.draft));
      this.#gaze = { focus: latestShipAt(after.draft) };
    } else {
      this.#earlier = [];
      this.#gaze = {};
    }
    if (command.type === 'READY') this.#console.conceal();
    if (!['CONTINUE', 'PEEK', 'BACK'].includes(command.type)) this.#file.write(this.#seat);
    return result;
  }

  /** Shows the help, and gives whatever is typed under it. */
  async #help(): Promise<string | undefined> {
    const { isInteractive } = this.#console;
    this.#console.show(() => HELP, isInteractive ? 'Press Enter to go on. ' : '');
    return isInteractive ? this.#console.read() : '';
  }

  #obey(screen: Screen, question: Question, answer: string): void {
    const word = normalised(answer);
    if (word.startsWith('look ')) {
      const at = Coordinate.parse(word.slice('look '.length));
      if (at.ok) this.#gaze = { ...this.#gaze, focus: at.value };
      this.#note(at);
    } else if (word === 'other') {
      this.#gaze = { isOnOtherGrid: !this.#gaze.isOnOtherGrid };
    } else if (word === 'fleet' && screen.hasComputer) {
      this.#gaze = { isOnOtherGrid: screen.kind === 'aiming' };
    } else if (word !== '' || screen.kind !== 'aiming') {
      this.#note(andThen(question.read(answer), (command) => this.#send(command, word === 'undo')));
    }
  }

  #note(result: Result<unknown>): void {
    this.#mistake = result.ok ? undefined : result.error.message;
  }
}

/** Whether a screen only waits for a person, whom a script does not have. */
function needsNoAnswer(screen: Screen): boolean {
  if (screen.kind === 'placing') return Board.isReady(screen.draft);
  return screen.kind !== 'aiming' && screen.kind !== 'result';
}
