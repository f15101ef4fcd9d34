import * as v from 'valibot';
import type { Cell } from '../domain/board.js';
import { NOTATIONS, type Lettering } from '../domain/coordinate.js';
import { isOnBoard, REACH, type Sea } from '../domain/geometry.js';
import { hasFields, keysOf } from '../domain/input.js';
import { opponentOf, PLAYERS } from '../domain/player.js';
import { BattleshipError, orThrow } from '../domain/result.js';
import type { ShipView } from '../domain/view.js';
import { parseShape, wholeNumber } from '../game/shape.js';

/** All that a strategy reads of a view: the sea, and the other player's side of it. */
export type Enemy = {
  readonly rules: Sea & Lettering;
  readonly cells: readonly (readonly Cell[])[];
  readonly ships: readonly ShipView[];
  /** Whether a ship that is listed as afloat may have sunk unannounced. */
  readonly mayBeSunk: boolean;
  /** Under the volley rule, how many shots are due. */
  readonly volley?: number;
};

/**
 * Lists the numbered cells that it likes best, when some of the turn's shots are chosen already.
 * It lists none if any will do.
 */
export type Strategy = (chosen: readonly number[]) => number[];

const CELLS: readonly unknown[] = ['unfired', 'miss', 'hit'] satisfies Cell[];

const count = v.pipe(wholeNumber, v.minValue(1));
const player = v.picklist(PLAYERS);
const coordinates = v.array(v.object({ row: wholeNumber, column: wholeNumber }));

const viewSchema = v.object({
  rules: v.object({
    rows: count,
    columns: count,
    touching: v.picklist(keysOf(REACH)),
    turn: v.optional(v.string()),
    hits: v.optional(v.string()),
    sinking: v.optional(v.string()),
    notation: v.fallback(v.optional(v.picklist(keysOf(NOTATIONS))), undefined),
  }),
  shotsLeft: v.optional(count),
  turn: v.nullable(player),
  viewer: v.nullish(player),
  players: v.record(v.string(), v.unknown()),
});

const sideSchema = v.object({
  cells: v.array(
    v.custom<Cell[]>(
      (row) => Array.isArray(row) && row.every((cell) => CELLS.includes(cell)),
      `a list of ${CELLS.join(', ')}`,
    ),
  ),
  ships: v.array(
    v.object({
      name: v.fallback(v.string(), ''),
      length: count,
      status: v.picklist(['afloat', 'sunk']),
      cells: v.nullish(coordinates, null),
      hits: v.optional(coordinates),
    }),
  ),
});

/** Reads the side that a shot is to be chosen at, and throws an error that names whatever is wrong. */
export function targetIn(view: unknown, call: string): Enemy {
  if (hasFields(view) && 'players' in view && view.turn === null) {
    throw new BattleshipError(
      'wrong-phase',
      'A shot can be chosen only while the match is in progress.',
    );
  }
  const enemy = enemyIn(view, call);
  if (!enemy.cells.some((row) => row.includes('unfired'))) malformed('no cell is left to fire at');
  if (!enemy.ships.some(({ status }) => status === 'afloat')) malformed('no ship is left afloat');
  return enemy;
}

/** Reads the side that the viewer fires at, in any phase; a spectator's view is the shooter's. */
export function enemyIn(view: unknown, call: string): Enemy {
  if (!hasFields(view) || !('players' in view)) {
    throw new BattleshipError('invalid-rules', `The call is ${call}.`);
  }
  const { rules, turn, viewer, players, shotsLeft = 1 } = parse(viewSchema, view, 'view');
  const shooter = viewer ?? turn;
  if (shooter === null) {
    throw new BattleshipError('wrong-phase', "Outside a battle, the view must be a player's own.");
  }
  const owner = opponentOf(shooter);
  const { cells, ships } = parse(sideSchema, players[owner], `view's players.${owner}`);

  if (cells.length !== rules.rows || cells.some((row) => row.length !== rules.columns)) {
    malformed(`its players.${owner}.cells are not ${rules.rows} rows of ${rules.columns}`);
  }
  if (
    !ships
      .flatMap((ship) => [...(ship.cells ?? []), ...(ship.hits ?? [])])
      .every((at) => isOnBoard(rules, at))
  ) {
    malformed(`one of its players.${owner}.ships is off the board`);
  }

  const isSilent = rules.sinking === 'silent';
  return {
    rules,
    cells,
    // Named hits can be counted, and then nothing is left unsaid.
    ships: ships.map((ship) =>
      isSilent && ship.hits?.length === ship.length
        ? { ...ship, status: 'sunk', cells: ship.hits }
        : ship,
    ),
    mayBeSunk: isSilent && rules.hits !== 'named',
    volley: rules.turn === 'volley' ? shotsLeft : undefined,
  };
}

function parse<T>(schema: v.GenericSchema<unknown, T>, value: unknown, subject: string): T {
  return orThrow(parseShape('invalid-rules', subject, schema, value));
}

function malformed(cause: string): never {
  throw new BattleshipError('invalid-rules', `This view cannot be used: ${cause}.`);
}

/** The same waters, if shots at these numbered cells were to miss. */
export function afterMisses(enemy: Enemy, misses: readonly number[]): Enemy {
  const { columns } = enemy.rules;
  const cells = enemy.cells.map((row) => [...row]);
  for (const cell of misses) cells[Math.floor(cell / columns)][cell % columns] = 'miss';
  return { ...enemy, cells };
}
