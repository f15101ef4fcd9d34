import { setTimeout as pause } from 'node:timers/promises';
import { Board } from '../domain/board.js';
import { Coordinate } from '../domain/coordinate.js';
import type { Placement } from '../domain/placement.js';
import { andThen, type Result } from '../domain/result.js';
import type { Command, HotSeat } from '../hotSeat/hotSeat.js';
import type { Screen } from '../hotSeat/screen.js';
import type { Page } from './canvas.js';
import type { Console } from './console.js';
import { HELP, normalised, questionFor, type Question } from './dialogue.js';
import { drawScreen } from './pages.js';
import type { SaveFile } from './saveFile.js';
import { wrap } from './text.js';

const COMPUTER_PAUSE_MS = 900;
const QUIT = ['quit', 'q', 'exit'];

/** The conversation of a sitting: it shows the screen, reads an answer and sends it as a command. */
export class Play {
  readonly #seat: HotSeat;
  readonly #console: Console;
  readonly #file: SaveFile;
  /** The fleets that `undo` goes back through. */
  #earlier: Placement[][] = [];
  #focus: Coordinate | undefined;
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
      const answer = await this.#ask(screen, question);
      if (answer === undefined) return 'input ended';

      const word = normalised(answer);
      const declines = screen.kind === 'result' && ['n', 'no'].includes(word);
      if (QUIT.includes(word) || declines) return 'quit';
      if (word === 'help' || word === '?') await this.#help();
      else if (word.startsWith('look ')) this.#look(word.slice('look '.length));
      else if (word === 'fleet' && screen.hasComputer) continue;
      else
        this.#note(
          andThen(question.read(answer), (command) => this.#send(command, word === 'undo')),
        );

      // A script's spare lines after the last shot are no mistake.
      if (screen.kind === 'result' && this.#mistake && !this.#console.isInteractive) return 'quit';
    }
  }

  async #ask(screen: Screen, { prompt, hint }: Question): Promise<string | undefined> {
    const { isInteractive } = this.#console;
    const [focus, mistake, warning] = [this.#focus, this.#mistake, this.#file.warning];
    this.#mistake = undefined;
    const page: Page = (canvas) => {
      const say = (text: string | undefined, style: 'red' | 'dim'): string[] =>
        text ? wrap(text, canvas.columns).map((line) => canvas.paint(style, line)) : [];
      if (!isInteractive && mistake) return [mistake];
      return [
        ...drawScreen(screen, canvas, focus),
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
      this.#focus = after.draft.fleet.ships.findLast((ship) => ship.cells)?.cells?.[0];
    } else {
      this.#earlier = [];
      this.#focus = undefined;
    }
    if (command.type === 'READY') this.#console.conceal();
    // A rematch is first saved with its first ship, so that an idle one leaves nothing to resume.
    if (!['CONTINUE', 'PEEK', 'BACK', 'REMATCH'].includes(command.type))
      this.#file.write(this.#seat);
    return result;
  }

  async #help(): Promise<void> {
    const { isInteractive } = this.#console;
    this.#console.show(() => HELP, isInteractive ? 'Press Enter to go on. ' : '');
    if (isInteractive) await this.#console.read();
  }

  #look(cell: string): void {
    const at = Coordinate.parse(cell);
    if (at.ok) this.#focus = at.value;
    this.#note(at);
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
