import type { Coordinate } from './coordinate.js';
import { parseFleet } from './fleetSpec.js';
import { hasFields, isWhole, keysOf, oneOf, quote, readSafely, strayKey } from './input.js';
import { pack } from './layout/pack.js';
import { Space } from './layout/space.js';
import { presets, type PresetName } from './presets.js';
import { andThen, ok, refuse, type Result } from './result.js';
import type { ShipSpec } from './ship.js';
import { HIT_KEEPS_TURN, type TurnRule } from './shot.js';
import { margin, REACH, type Touching } from './touching.js';

/** Everything in which one variant of the game differs from another. */
export type Rules = {
  readonly rows: number;
  readonly columns: number;
  readonly fleet: readonly ShipSpec[];
  readonly touching: Touching;
  readonly turn: TurnRule;
};

/** Any part of the rules, where a ship may be a bare length. */
export type RulesFields = Partial<Omit<Rules, 'fleet'>> & {
  readonly fleet?: readonly (ShipSpec | number)[];
};

/** A preset's name, or the parts in which the rules differ from `classic`. */
export type RulesInput = PresetName | RulesFields;

const LONGEST_SIDE = 100;

// Rules are frozen, so those that have passed once need no second search for room.
const proven = new WeakSet<object>(Object.values(presets));

/** Makes rule sets and answers questions about them. */
export const Rules = {
  /** Completes, checks and freezes a rule set, refusing one whose fleet cannot fit. */
  create(input: RulesInput = 'classic'): Result<Rules> {
    return isProven(input) ? ok(input) : readSafely('invalid-rules', readRules, input);
  },

  /** The cells around a ship's cells where no other ship may lie. */
  margin(rules: Rules, ship: readonly Coordinate[]): Coordinate[] {
    return margin(rules, ship);
  },
};

function isProven(input: RulesInput): input is Rules {
  return typeof input === 'object' && proven.has(input);
}

function readRules(input: unknown): Result<Rules> {
  if (!hasFields(input)) {
    return andThen(choose('The rules', presets, input), (name) => ok(presets[name]));
  }
  const { classic } = presets;
  const stray = strayKey(input, keysOf(classic));
  if (stray !== undefined) {
    const known = keysOf(classic).join(', ');
    return refuse('invalid-rules', `There is no rule called ${quote(stray)}, only ${known}.`);
  }
  const given = (key: keyof Rules): unknown =>
    input[key] === undefined ? classic[key] : input[key];

  const rows = readSide('rows', given('rows'));
  if (!rows.ok) return rows;
  const columns = readSide('columns', given('columns'));
  if (!columns.ok) return columns;
  const fleet = parseFleet(given('fleet'));
  if (!fleet.ok) return fleet;
  const touching = choose('The touching rule', REACH, given('touching'));
  if (!touching.ok) return touching;
  const turn = choose('The turn rule', HIT_KEEPS_TURN, given('turn'));
  if (!turn.ok) return turn;

  return withRoom({
    rows: rows.value,
    columns: columns.value,
    fleet: fleet.value,
    touching: touching.value,
    turn: turn.value,
  });
}

function readSide(side: string, value: unknown): Result<number> {
  return isWhole(value) && value >= 1 && value <= LONGEST_SIDE
    ? ok(value)
    : refuse('invalid-rules', `A board has 1 to ${LONGEST_SIDE} ${side}, not ${quote(value)}.`);
}

function choose<T extends string>(
  subject: string,
  table: Readonly<Record<T, unknown>>,
  value: unknown,
): Result<T> {
  const choices = keysOf(table);
  const choice = oneOf(choices, value);
  return choice
    ? ok(choice)
    : refuse(
        'invalid-rules',
        `${subject} must be one of ${choices.join(', ')}, not ${quote(value)}.`,
      );
}

function withRoom(rules: Rules): Result<Rules> {
  const { rows, columns, fleet, touching } = rules;
  const board = `a board of ${rows}×${columns}`;
  const giant = fleet.find((ship) => ship.length > Math.max(rows, columns));
  if (giant) {
    return refuse(
      'no-room',
      `The ${giant.name}, of length ${giant.length}, is too long for ${board}.`,
    );
  }
  const lengths = fleet.map((ship) => ship.length);
  const layout = pack(new Space(rules), lengths);
  if (!layout.ok) {
    const cause = layout.error.message;
    return refuse(
      'no-room',
      `No room was found for the fleet on ${board} with touching "${touching}": ${cause}.`,
    );
  }
  proven.add(Object.freeze(rules));
  return ok(rules);
}
