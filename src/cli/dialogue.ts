import { Board } from '../domain/board.js';
import { Coordinate } from '../domain/coordinate.js';
import { Fleet } from '../domain/fleet.js';
import { quote } from '../domain/input.js';
import { ORIENTATIONS } from '../domain/geometry.js';
import type { Placement } from '../domain/placement.js';
import { ok, refuse, type Result } from '../domain/result.js';
import type { ShipSpec } from '../domain/fleet.js';
import type { Command } from '../hotSeat/hotSeat.js';
import type { Screen } from '../hotSeat/screen.js';

/** What a screen asks, and how it reads the answer. */
export type Question = {
  readonly prompt: string;
  /** What can be typed, in one line. */
  readonly hint: string;
  readonly read: (answer: string) => Result<Command>;
};

/** What `help` prints. */
export const HELP = [
  'Placing',
  '  A1 h, A1 v   the next ship, rightward or downward from A1',
  '  A1 A5        the next ship, between two ends',
  '  A1           a ship of length 1',
  '  random       place the remaining ships, or deal a full fleet again',
  '  undo, clear  take back the last step, or every ship',
  '',
  'Firing',
  '  B7           fire at row B, column 7',
  '  fleet        look at your own ships',
  '',
  'At any time',
  '  look K20     show that part of a board too large for the window',
  '  other        show the other grid, when only one fits',
  '  help, quit   every move is saved, and "battleship resume" goes on',
  '',
];

const LONGEST_ANSWER = 200;
const YES = ['y', 'yes'];

/** The ways to decline. */
export const NO = ['n', 'no'];

/** A typed line in the one form that commands are compared in. */
export function normalised(line: string): string {
  return line.slice(0, LONGEST_ANSWER).normalize('NFKC').trim().toLowerCase();
}

/** The question for a screen; `undone` is the fleet that `undo` goes back to. */
export function questionFor(screen: Screen, undone: readonly Placement[] | undefined): Question {
  const { player, view } = screen;
  const { name } = view.players[player];
  const pause = (prompt: string, command: Command): Question => ({
    prompt,
    hint: '',
    read: () => ok(command),
  });

  switch (screen.kind) {
    case 'placing':
      return placingQuestion(
        name,
        screen.draft,
        undone ?? Board.placements(screen.draft).slice(0, -1),
      );
    case 'handOver':
      return pause(`${name}, press Enter when only you can see the screen. `, { type: 'CONTINUE' });
    case 'curtain':
      return pause(`${name}, press Enter to see your fleet. `, { type: 'CONTINUE' });
    case 'peeking':
      return pause('Press Enter to hide your fleet. ', { type: 'BACK' });
    case 'computerAiming':
      return pause(`${name} is aiming…`, { type: 'LET_COMPUTER_FIRE' });
    case 'aiming':
      return {
        prompt: `${name}'s turn. Fire at: `,
        hint: `Type a cell such as B7, or ${screen.hasComputer ? '' : 'fleet, '}help, quit.`,
        read: (answer) =>
          ok(
            normalised(answer) === 'fleet'
              ? { type: 'PEEK', player }
              : { type: 'FIRE', player, target: answer },
          ),
      };
    case 'result':
      return {
        prompt: 'Type rematch or quit: ',
        hint: '',
        read: (answer) =>
          ['rematch', 'r', ...YES].includes(normalised(answer))
            ? ok({ type: 'REMATCH' })
            : refuse('wrong-phase', 'The match is over.'),
      };
  }
}

function placingQuestion(name: string, draft: Board, undone: readonly Placement[]): Question {
  const ship = Fleet.unplaced(draft.fleet).at(0);
  const read = (answer: string): Result<Command> => {
    const word = normalised(answer);
    if (word === 'random') return ok({ type: 'RANDOMISE' });
    if (word === 'clear' || (!ship && NO.includes(word))) return ok({ type: 'CLEAR' });
    if (word === 'undo') return ok({ type: 'ARRANGE', placements: undone });
    if (ship) return readPlacement(word, ship);
    return ['', 'ready', ...YES].includes(word)
      ? ok({ type: 'READY' })
      : refuse(
          'already-placed',
          'Every ship is placed. To change the fleet, type undo, random or clear.',
        );
  };
  return ship
    ? {
        prompt: `${name}, place your ${ship.name} (length ${ship.length}): `,
        hint: `Type ${ship.length === 1 ? 'a cell such as A1' : 'A1 h, A1 v or both ends'}, or random, undo, clear, help, quit.`,
        read,
      }
    : {
        prompt: `${name}, keep this fleet? [Y/n] `,
        hint: 'Press Enter to keep it, or type random, undo, clear.',
        read,
      };
}

/** Splits a line after its first cell; whether the parts make a legal ship is the engine's affair. */
function readPlacement(line: string, { name: ship, length }: ShipSpec): Result<Command> {
  const [, from = line, rest = ''] = /^(\D*\d+)[\s,\p{Pd}]*(?:to\s)?(.*)$/u.exec(line) ?? [];
  const start = Coordinate.parse(from);
  if (!start.ok) return start;
  const place = (placement: Placement): Result<Command> => ok({ type: 'PLACE', placement });

  if (/\d/.test(rest)) return place({ ship, from, to: rest });
  if (rest === '' && length === 1) return place({ ship, from, to: from });
  const orientation = ORIENTATIONS.find((word) => rest !== '' && word.startsWith(rest));
  if (orientation) return place({ ship, from, orientation });
  const unknown = rest === '' ? '' : `, not ${quote(rest)}`;
  return refuse(
    'not-straight',
    `After ${Coordinate.format(start.value)}, give h, v or the ${ship}'s other end${unknown}.`,
  );
}
