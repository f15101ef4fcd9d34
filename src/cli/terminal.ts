import { parseCell, type Coordinate } from '../domain/coordinate.js';
import { isOnBoard } from '../domain/geometry.js';
import { Rules } from '../domain/rules.js';
import { positionKey } from '../referee/report.js';
import type { Session } from '../session/effects.js';
import { sessionScreenOf } from '../session/screen.js';
import { placementAt } from '../table/draft.js';
import type { TableInput } from '../table/input.js';
import type { Screen } from '../table/screen.js';
import { screenOf, type Joining, type TableActor } from '../table/screenOf.js';
import {
  describeContact,
  describeNotice,
  describeOther,
  describeWait,
  describeWaste,
} from '../table/words.js';
import { defaultAnswer, helpFor, obey, questionFor, tipFor } from './dialogue.js';
import { drawScreen } from './pages.js';
import type { Ending } from './pipe.js';
import { briefReview } from './review.js';
import { heightOf, wrap, type Canvas, type Style } from './text.js';
import { Tty, type Listener } from './tty.js';

const STEPS: Partial<Record<string, Coordinate>> = {
  up: { row: -1, column: 0 },
  down: { row: 1, column: 0 },
  left: { row: 0, column: -1 },
  right: { row: 0, column: 1 },
};
const KEYS = 'Arrows move, Enter fires or places, Space turns a ship or marks a cell. Or type:';
const CORNER = { row: 0, column: 0 };

/** Plays on a terminal: it draws each screen, and turns keys and typed lines into the table's events. */
export class Terminal implements Listener {
  readonly #session: Session;
  readonly #table: TableActor;
  readonly #warnings: readonly string[];
  readonly #end: (ending: Ending) => void;
  readonly #tty = new Tty(this);
  /** A cursor for each player's shots and for each fleet, so that none gives another away. */
  readonly #cursors = new Map<string, Coordinate>();
  /** Lines typed while the referee or the computer was busy. */
  readonly #typedAhead: string[] = [];
  #isOnOtherGrid = false;
  /** The help or the review, while it stands in the place of the game. */
  #sheet: ((canvas: Canvas) => string[]) | undefined;
  /** Why a typed line could not be read, and on which screen. */
  #mistake: { text: string; screen: string } | undefined;

  constructor(
    session: Session,
    table: TableActor,
    warnings: readonly string[],
    end: (ending: Ending) => void,
  ) {
    this.#session = session;
    this.#table = table;
    this.#warnings = warnings;
    this.#end = end;
    // Later, since a snapshot read within a step is stale.
    session.subscribe(() => queueMicrotask(() => this.#catchUp()));
    this.#tty.redraw();
  }

  close(): void {
    this.#tty.close();
  }

  prompt(): string {
    const screen = this.#screen();
    if (this.#sheet) return 'Press Enter to go on. ';
    // A question is put only once Enter would answer it.
    const { isSettling } = sessionScreenOf(this.#session.getSnapshot());
    return screen.kind === 'joining' || screen.isBusy || isSettling
      ? ''
      : questionFor(screen).prompt;
  }

  draw(canvas: Canvas): string[] {
    const screen = this.#screen();
    const say = (style: Style, ...sentences: (string | null | undefined)[]): string[] =>
      sentences
        .flatMap((text) => (text ? wrap(text, canvas.columns) : []))
        .map((line) => canvas.paint(style, line));
    if (screen.kind === 'joining') {
      const contact = describeContact(screen) ?? 'Connecting…';
      return say('dim', contact, describeWait(screen), 'Type "quit" to leave.');
    }
    if (this.#sheet) return this.#sheet(canvas);

    const { open, cause } = sessionScreenOf(this.#session.getSnapshot());
    const waste = describeWaste(screen);
    const problem =
      this.#mistake?.text ??
      screen.refusal?.message ??
      (waste && `${waste} ${isVolley(screen) ? 'Space unmarks it' : 'Enter fires anyway'}.`);
    const notes = [
      ...say('red', describeContact(screen), describeWait(screen), cause ?? this.#warnings.at(-1)),
      ...say('yellow', describeNotice(screen), open?.remark),
      ...(screen.invitation
        ? ['Send this link to the other player:', screen.invitation]
        : say('cyan', describeOther(screen))),
      ...say('red', problem),
    ];
    const pointer = { at: this.#cursor(screen), isOnOtherGrid: this.#isOnOtherGrid };
    const pageAbove = (foot: string[]): string[] => {
      const room = { ...canvas, rows: canvas.rows - heightOf(foot, canvas) };
      return [...drawScreen(screen, room, pointer), ...foot];
    };
    // The hint is the first thing to go from a page that does not fit.
    const hinted = pageAbove([
      ...notes,
      ...(problem ? [] : say('dim', tipFor(screen), hintFor(screen))),
    ]);
    return heightOf(hinted, canvas) <= canvas.rows ? hinted : pageAbove(notes);
  }

  onKey(name: string): void {
    if (name === 'ctrl-d') return this.#end('input ended');
    const screen = this.#screen();
    const step = STEPS[name];
    if (screen.kind === 'joining') return;
    this.#mistake = undefined;
    if (name === 'tab' || name === 'space') this.#table.send({ type: 'PLACING.ROTATE' });
    if (name === 'space' && isVolley(screen)) {
      this.#table.send({ type: 'AIM', target: this.#cursor(screen), isPrecise: true });
    }
    if (!step) return;
    const { row, column } = this.#cursor(screen);
    this.#moveCursor(screen, { row: row + step.row, column: column + step.column });
    this.#table.send({ type: 'PLACING.CANCEL' });
  }

  onLine(line: string): void {
    const screen = this.#screen();
    const hadSheet = this.#sheet !== undefined;
    this.#sheet = undefined;
    this.#mistake = undefined;
    if (line !== '') return this.#obey(screen, line);

    // Enter alone may be the echo of an earlier press, so it goes through the session's gate.
    if (screen.kind === 'joining' || hadSheet) return;
    const input = this.#inputForEnter(screen);
    if (input) this.#play(screen, input, () => this.#session.send({ type: 'PLAY', input }));
  }

  #obey(screen: Screen | Joining, line: string): void {
    const whenDue = (act: (screen: Screen) => void): void => {
      if (screen.kind === 'joining' || isThinking(screen)) this.#typedAhead.push(line);
      else act(screen);
      if (screen.kind === 'landing') this.#table.send({ type: 'CONTINUE' });
    };
    obey(screen, line, {
      play: (input) => whenDue((due) => this.#play(due, input, () => this.#table.send(input))),
      refuse: (text) => whenDue((due) => (this.#mistake = { text, screen: keyOf(due) })),
      look: (where) => {
        if (where === 'own') this.#isOnOtherGrid = screen.kind === 'aiming';
        else if (where === 'other') this.#isOnOtherGrid = !this.#isOnOtherGrid;
        else if (screen.kind !== 'joining') this.#moveCursor(screen, where);
      },
      help: ({ view }) => (this.#sheet = (canvas) => drawHelp(view.rules, canvas)),
      review: (result) => {
        const lines = briefReview(result);
        this.#sheet = ({ columns, rows }) =>
          lines.flatMap((text) => wrap(text, columns)).slice(0, rows);
      },
      quit: () => this.#end('quit'),
    });
  }

  #play(before: Screen, input: TableInput, send: () => void): void {
    // The cursor follows what is typed, so that a second Enter finds its cell taken.
    const target =
      input.type === 'PLACING.PLACE' ? input.placement.from : 'target' in input && input.target;
    const at = parseCell(before.view.rules, target);
    if (at.ok) this.#moveCursor(before, at.value);
    this.#isOnOtherGrid = false;
    send();

    // In a terminal, a complete fleet or volley brings a question of its own.
    if (!isComplete(before) && isComplete(this.#screen()))
      this.#session.send({ type: 'NEW_SCREEN' });
  }

  #inputForEnter(screen: Screen): TableInput | undefined {
    const at = this.#cursor(screen);
    const placement = screen.kind === 'placing' && placementAt(screen.draft, at);
    if (placement) return { type: 'PLACING.PLACE', placement };
    if (isVolley(screen) && isComplete(screen)) return { type: 'FIRE_VOLLEY' };
    if (screen.kind === 'aiming') return { type: 'AIM', target: at, isPrecise: true };
    return defaultAnswer(screen);
  }

  #catchUp(): void {
    if (this.#session.getSnapshot().status !== 'active') return;
    const screen = this.#screen();
    if (screen.kind !== 'placing' && screen.kind !== 'peeking') this.#cursors.delete('placing');
    if (keyOf(screen) !== this.#mistake?.screen) this.#mistake = undefined;
    const line = screen.kind !== 'joining' && !isThinking(screen) && this.#typedAhead.shift();
    if (line) this.onLine(line);
    this.#tty.redraw();
  }

  #screen(): Screen | Joining {
    return screenOf(this.#table.getSnapshot());
  }

  #cursor(screen: Screen): Coordinate {
    return this.#cursors.get(cursorOf(screen)) ?? CORNER;
  }

  #moveCursor(screen: Screen, at: Coordinate): void {
    if (isOnBoard(screen.view.rules, at)) this.#cursors.set(cursorOf(screen), at);
  }
}

function drawHelp(rules: Rules, { rows }: Canvas): string[] {
  const help = [KEYS, ...helpFor(rules)];
  return help.length <= rows ? help : help.filter((line) => line.includes('  ') || line === KEYS);
}

function keyOf(screen: Screen | Joining): string {
  return screen.kind === 'joining' ? screen.kind : `${screen.kind} ${positionKey(screen)}`;
}

function cursorOf({ kind, player }: Screen): string {
  return kind === 'placing' || kind === 'peeking' ? 'placing' : player;
}

function isVolley({ kind, view }: Screen): boolean {
  return kind === 'aiming' && view.rules.turn === 'volley';
}

/** Whether a fleet or a volley needs only to be confirmed. */
function isComplete(screen: Screen | Joining): boolean {
  if (screen.kind === 'placing') return screen.isComplete;
  return screen.kind === 'aiming' && screen.marked.length === screen.view.shotsLeft;
}

function isThinking({ isBusy, seats, view, kind }: Screen): boolean {
  if (isBusy || kind === 'landing') return true;
  return kind === 'waiting' && view.turn !== null && seats[view.turn] === 'computer';
}

function hintFor(screen: Screen): string {
  const { hint } = questionFor(screen);
  if (isVolley(screen)) {
    return isComplete(screen)
      ? 'Enter fires the volley, and Space unmarks a cell.'
      : `Arrows and Space mark. ${hint}`;
  }
  if (screen.kind === 'aiming') return `Arrows and Enter fire. ${hint}`;
  const isPlacing = screen.kind === 'placing' && !screen.isComplete;
  return isPlacing
    ? 'Arrows move, Space turns, Enter places. Or type random, undo, clear, help, quit.'
    : hint;
}
