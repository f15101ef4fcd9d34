import { Board } from '../domain/board.js';
import {
  exampleCell,
  formatCell,
  parseCell,
  type Coordinate,
  type Target,
} from '../domain/coordinate.js';
import { Fleet, type ShipSpec } from '../domain/fleet.js';
import { ORIENTATIONS, type Orientation } from '../domain/geometry.js';
import { eitherOf, quote } from '../domain/input.js';
import type { Placement } from '../domain/placement.js';
import { opponentOf } from '../domain/player.js';
import { ok, refuse, type Result } from '../domain/result.js';
import type { Rules } from '../domain/rules.js';
import { isSeatFree } from '../referee/report.js';
import { matchesPlayed } from '../referee/score.js';
import { soleViewer } from '../referee/seats.js';
import { nextShip } from '../table/draft.js';
import type { TableInput } from '../table/input.js';
import type { PlacingScreen, Screen } from '../table/screen.js';
import { isReviewable, type Joining } from '../table/screenOf.js';
import { describeShotsLeft, describeTurn } from '../table/words.js';

/** What a typed line can ask for: something of the table, or of the terminal itself. */
export type Commands = {
  play(input: TableInput): void;
  look(where: Coordinate | 'other' | 'own'): void;
  help(screen: Screen): void;
  review(screen: Screen): void;
  quit(): void;
  /** The line means nothing on this screen. */
  refuse(reason: string): void;
};

/** What a screen asks, and what can be typed, in one line. */
export type Question = { readonly prompt: string; readonly hint: string };

/** The most characters of a line that count: enough for the largest volley. */
export const LONGEST_ANSWER = 1000;
const YES = ['y', 'yes'];
const NO = ['n', 'no'];
const PLACING_WORDS = new Map<string, TableInput>([
  ['random', { type: 'PLACING.RANDOM' }],
  ['clear', { type: 'PLACING.CLEAR' }],
  ['undo', { type: 'PLACING.UNDO' }],
]);

/** A line's first cell, with its letters first or last, and then the rest. */
const CELL_AND_REST = /^(\d+[\s,\p{Pd}]*\p{L}+|\D*\d+)\.?[\s,\p{Pd}]*(?:to\s)?(.*?)\.?$/u;

/** One cell among several, with its letters first or last. */
const CELL = /\p{L}+[\s,\p{Pd}]*\d+|\d+[\s\p{Pd}]*\p{L}+|[^\s,;.，]+/gu;

/** The words for each direction, of which any beginning will do. */
const DIRECTIONS: Readonly<Record<Orientation, readonly string[]>> = {
  horizontal: ['horizontal', 'горизонтально'],
  vertical: ['vertical', 'вертикально'],
};

/** What `help` prints. */
export function helpFor(rules: Rules): string[] {
  const [first, fifth] = [0, 4].map((column) => formatCell(rules, { row: 0, column }));
  const cell = exampleCell(rules);
  const [lettered, numbered] = rules.notation ? ['column', 'row'] : ['row', 'column'];
  const [h, v] = directionLetters(rules);
  return [
    'Placing',
    `  ${first} ${h}, ${first} ${v}   the next ship, rightward or downward from ${first}`,
    `  ${first} ${fifth}        the next ship, between two ends`,
    `  ${first} 3 ${h}       a ship of length 3`,
    `  ${first}           a ship of length 1`,
    '  random       place the remaining ships, or deal a full fleet again',
    '  undo, clear  take back the last step, or every ship',
    '',
    'Firing',
    rules.turn === 'volley'
      ? `  ${exampleVolley(rules, 3)}     fire a volley, with a cell for each shot`
      : `  ${cell}           fire at ${lettered} ${cell[0]}, ${numbered} 7`,
    '  fleet        look at your own ships',
    '',
    'At any time',
    `  look ${cell}      show that part of a board too large for the window`,
    '  other        show the other grid, when only one fits',
    '  resign       give the match up, or withdraw its invitation',
    '  help, quit   every move is saved, and "battleship resume" goes on',
    '',
    'Another match',
    '  battleship --vs hard   against the computer: easy, medium, hard or expert',
    '',
  ];
}

/** What someone who has just begun a match for two may have wanted instead. */
export function tipFor(screen: Screen): string | undefined {
  const isStart =
    screen.kind === 'placing' &&
    screen.player === 'p1' &&
    matchesPlayed(screen.score) === 0 &&
    Board.placements(screen.draft.board).length === 0;
  return isStart && screen.seats.p2 === 'here'
    ? 'This match is for two. To play the computer, run: battleship --vs hard'
    : undefined;
}

/** The question for a screen. */
export function questionFor(screen: Screen): Question {
  const { name } = screen.view.players[screen.player];
  const { rules } = screen.view;
  const left = describeShotsLeft(screen);
  const turn = describeTurn(screen).replace(/…$/, '') + (left ? `, ${left}` : '');
  switch (screen.kind) {
    case 'placing': {
      const ship = nextShip(screen.draft);
      const cell = formatCell(rules, { row: 0, column: 0 });
      const [h, v] = directionLetters(rules);
      const forms =
        ship?.length === 1 ? `a cell such as ${cell}` : `${cell} ${h}, ${cell} ${v} or both ends`;
      return ship
        ? {
            prompt: `${name}, place your ${ship.name} (length ${ship.length}): `,
            hint: `Type ${forms}, or random, undo, clear, help, quit.`,
          }
        : {
            prompt: `${name}, keep this fleet? [Y/n] `,
            hint: 'Press Enter to keep it, or type random, undo, clear.',
          };
    }
    case 'handOver':
      return { prompt: `${name}, press Enter when only you can see the screen. `, hint: '' };
    case 'curtain':
      return { prompt: `${name}, press Enter to see your fleet. `, hint: 'Or type back.' };
    case 'peeking':
      return { prompt: 'Press Enter to hide your fleet. ', hint: '' };
    case 'resigning':
      return {
        prompt: `${name}, ${isSeatFree(screen) ? 'withdraw the invitation' : 'give this match up'}? [y/N] `,
        hint: soleViewer(screen.seats) ? '' : 'Type "other" if the other player does.',
      };
    case 'landing':
      return { prompt: '', hint: '' };
    case 'waiting':
      return { prompt: `${turn}… `, hint: '' };
    case 'aiming': {
      const due = (rules.turn === 'volley' && screen.view.shotsLeft) || 1;
      const cells =
        due > 1
          ? `${due} cells, as in ${exampleVolley(rules, due)}`
          : `a cell such as ${exampleCell(rules)}`;
      return {
        prompt: `${turn}. Fire at: `,
        hint: `Type ${cells}, or ${screen.may.peek ? 'fleet, ' : ''}help, quit.`,
      };
    }
    case 'result':
      return {
        prompt: `Type ${eitherOf([...(isReviewable(screen) ? ['review'] : []), ...(screen.may.rematch ? ['rematch'] : []), 'quit'])}: `,
        hint: '',
      };
  }
}

/** Carries out a typed or piped line; whether it makes a legal move is for the referee to say. */
export function obey(screen: Screen | Joining, line: string, commands: Commands): void {
  const word = line.slice(0, LONGEST_ANSWER).normalize('NFKC').trim().toLowerCase();
  const isLeaving = screen.kind === 'result' && NO.includes(word);
  if (['quit', 'q', 'exit'].includes(word) || isLeaving) return commands.quit();
  if (screen.kind === 'joining') return;
  if (['help', '?'].includes(word)) return commands.help(screen);
  if (word === 'review' && isReviewable(screen)) return commands.review(screen);
  if (word === 'other' && screen.kind === 'resigning') {
    return commands.play({ type: 'RESIGN', player: opponentOf(screen.player) });
  }
  if (word === 'other') return commands.look('other');
  if (word === 'fleet' && soleViewer(screen.seats)) return commands.look('own');
  if (word.startsWith('look ')) {
    const cell = parseCell(screen.view.rules, word.slice('look '.length));
    return cell.ok ? commands.look(cell.value) : commands.refuse(cell.error.message);
  }
  const input = readInput(screen, word, line);
  return input.ok ? commands.play(input.value) : commands.refuse(input.error.message);
}

/** What Enter alone answers, on a screen that has no cursor. */
export function defaultAnswer(screen: Screen): TableInput | undefined {
  const input = readInput(screen, '', '');
  return input.ok ? input.value : undefined;
}

function readInput(screen: Screen, word: string, line: string): Result<TableInput> {
  if (word === 'resign' && screen.may.resign && screen.kind !== 'resigning')
    return ok({ type: 'RESIGN' });
  switch (screen.kind) {
    case 'placing':
      return readPlacing(screen, word);
    case 'handOver':
    case 'landing':
      return ok({ type: 'CONTINUE' });
    case 'curtain':
      return ok({ type: word === 'back' ? 'BACK' : 'CONTINUE' });
    case 'peeking':
      return ok({ type: 'BACK' });
    case 'resigning':
      return ok({ type: [...YES, 'resign'].includes(word) ? 'CONTINUE' : 'BACK' });
    case 'waiting':
      return refuse('not-your-turn', 'It is not your turn yet.');
    case 'aiming':
      if (word === 'fleet') return ok({ type: 'PEEK', player: screen.player });
      if (screen.view.rules.turn !== 'volley') return ok({ type: 'FIRE', target: line });
      return ok({ type: 'FIRE_VOLLEY', targets: readVolley(screen, word) });
    case 'result':
      return ['rematch', 'r', ...YES].includes(word)
        ? ok({ type: 'REMATCH' })
        : refuse('wrong-phase', 'The match is over.');
  }
}

/** Typed cells are a whole volley, unless they are just enough to complete the marked ones. */
function readVolley({ marked, view }: Screen, word: string): Target[] {
  const typed = word.toUpperCase().match(CELL) ?? [];
  return marked.length + typed.length === view.shotsLeft ? [...marked, ...typed] : typed;
}

function readPlacing({ draft, view, isComplete }: PlacingScreen, word: string): Result<TableInput> {
  const input = PLACING_WORDS.get(isComplete && NO.includes(word) ? 'clear' : word);
  if (input) return ok(input);
  if (!isComplete) {
    const placement = readPlacement(view.rules, word, Fleet.unplaced(draft.board.fleet));
    return placement.ok ? ok({ type: 'PLACING.PLACE', placement: placement.value }) : placement;
  }
  return ['', 'ready', ...YES].includes(word)
    ? ok({ type: 'PLACING.READY' })
    : refuse(
        'already-placed',
        'Every ship is placed. To change the fleet, type undo, random or clear.',
      );
}

function readPlacement(rules: Rules, line: string, ships: readonly ShipSpec[]): Result<Placement> {
  const [, from = line, rest = ''] = CELL_AND_REST.exec(line) ?? [];
  const start = parseCell(rules, from);
  if (!start.ok) return start;

  // "5h" is a length and a direction, except from someone who has just written a cell that way.
  const [, length, gap, direction = ''] = /^(\d+)([\s,]*)(\p{L}+)$/u.exec(rest) ?? [];
  const sized = (gap || !/^\d/.test(from)) && orientationNamed(direction);
  if (sized) {
    const ship = ships.find((each) => each.length === Number(length));
    return ship
      ? ok({ ship: ship.name, from, orientation: sized })
      : refuse('unknown-ship', `No ship of length ${Number(length)} is left to place.`);
  }

  const [{ name: ship, length: next }] = ships;
  if (/\d/.test(rest)) return ok({ ship, from, to: rest });
  if (rest === '' && next === 1) return ok({ ship, from, to: from });
  const orientation = orientationNamed(rest);
  if (orientation) return ok({ ship, from, orientation });
  const unknown = rest === '' ? '' : `, not ${quote(rest)}`;
  return refuse(
    'not-straight',
    `After ${formatCell(rules, start.value)}, give ${directionLetters(rules).join(', ')} or the ${ship}'s other end${unknown}.`,
  );
}

function orientationNamed(start: string): Orientation | undefined {
  return ORIENTATIONS.find(
    (orientation) => start !== '' && DIRECTIONS[orientation].some((word) => word.startsWith(start)),
  );
}

function directionLetters({ notation }: Rules): string[] {
  return ORIENTATIONS.map(
    (orientation) => DIRECTIONS[orientation][notation === 'cyrillic' ? 1 : 0][0],
  );
}

function exampleVolley(rules: Rules, count: number): string {
  const cells = [0, 1, 2, 3, 4].map((step) => formatCell(rules, { row: step, column: step }));
  return cells.slice(0, count).join(' ') + (count > cells.length ? ' …' : '');
}
