import { formatCell, NOTATIONS, parseCell, type Coordinate, type Notation } from './coordinate.js';
import type { ShipSpec } from './fleet.js';
import { parseFleet } from './fleetSpec.js';
import { margin, REACH, type Touching } from './geometry.js';
import {
  hasFields,
  instead,
  isWhole,
  keysOf,
  oneOf,
  quote,
  readSafely,
  strayKey,
} from './input.js';
import { parseName, parseSavedName, type NameParser } from './name.js';
import { pack } from './pack.js';
import { andThen, inField, ok, orThrow, refuse, type Result } from './result.js';
import {
  HIT_RULES,
  KEEPS_TURN,
  SINKING_RULES,
  type HitRule,
  type SinkingRule,
  type TurnRule,
} from './shot.js';
import { Space } from './space.js';

/** Everything in which one variant of the game differs from another. */
export type Rules = {
  readonly rows: number;
  readonly columns: number;
  readonly fleet: readonly ShipSpec[];
  readonly touching: Touching;
  readonly turn: TurnRule;
  /** Absent for `'unnamed'`. */
  readonly hits?: HitRule;
  /** Absent for `'rowLetters'`. */
  readonly notation?: Notation;
  /** Absent for `'announced'`. */
  readonly sinking?: SinkingRule;
};

/** Any part of the rules, where a ship may be a bare length. */
export type RulesFields = Partial<Omit<Rules, 'fleet'>> & {
  readonly fleet?: readonly (ShipSpec | number)[];
};

/** The name of a built-in rule set. */
export type PresetName =
  'classic' | 'house' | 'duel' | 'russian' | 'german' | 'box' | 'salvo' | 'volley';

/** A preset's name, or the parts in which the rules differ from `classic`. */
export type RulesInput = PresetName | RulesFields;

const LONGEST_SIDE = 100;

const CLASSIC = {
  rows: 10,
  columns: 10,
  fleet: [
    { name: 'Carrier', length: 5 },
    { name: 'Battleship', length: 4 },
    { name: 'Cruiser', length: 3 },
    { name: 'Submarine', length: 3 },
    { name: 'Destroyer', length: 2 },
  ],
  touching: 'allowed',
  turn: 'alternate',
  hits: 'unnamed',
  notation: 'rowLetters',
  sinking: 'announced',
} satisfies Required<Rules>;

/** The built-in rule sets. */
export const presets: Readonly<Record<PresetName, Rules>> = Object.freeze({
  classic: preset({}),
  house: preset({ touching: 'never' }),
  duel: preset({ fleet: [3] }),
  russian: preset({ fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], touching: 'never', turn: 'againOnHit' }),
  german: preset({ fleet: [5, 4, 4, 3, 3, 3, 2, 2, 2, 2], touching: 'never', turn: 'againOnHit' }),
  box: preset({ hits: 'named' }),
  salvo: preset({ hits: 'named', turn: 'salvo' }),
  volley: preset({ hits: 'named', turn: 'volley' }),
});

// Rules are frozen, so those that have passed once need no second search for room.
const proven = new WeakSet<object>(Object.values(presets));

/** Makes rule sets and answers questions about them. */
export const Rules = {
  /** Completes, checks and freezes a rule set, refusing one whose fleet cannot fit. */
  create(input: RulesInput = 'classic'): Result<Rules> {
    return parseRules(input);
  },

  /** The cells around a ship's cells where no other ship may lie. */
  margin(rules: Rules, ship: readonly Coordinate[]): Coordinate[] {
    return margin(rules, ship);
  },

  /** Reads a cell in the rules' notation; whether it is on the board is not asked. */
  parseCell(rules: Rules, target: unknown): Result<Coordinate> {
    return parseCell(rules, target);
  },

  /** Writes a cell in the rules' notation. */
  formatCell(rules: Rules, at: Coordinate): string {
    return formatCell(rules, at);
  },
};

/** `Rules.create`, for a value of any type. */
export function parseRules(input: unknown = 'classic'): Result<Rules> {
  return isProven(input) ? ok(input) : readSafely('invalid-rules', readRules, input);
}

/**
 * The rules of a saved match, whose ships keep the names that they were saved with. A caller that has
 * had the search for room done already can spare it.
 */
export function parseSavedRules(fields: RulesFields, isKnownToFit = false): Result<Rules> {
  return andThen(complete(fields, parseSavedName), isKnownToFit ? prove : withRoom);
}

/** The preset that these rules are, however they letter the board. */
export function presetOf(rules: Rules): PresetName | undefined {
  return keysOf(presets).find((name) => isSameGame(presets[name], rules));
}

/** Whether two sets of rules play alike, however they letter the board and name the ships. */
export function isSameGame(a: RulesFields, b: RulesFields): boolean {
  const keyOf = (fields: RulesFields): string => {
    const { rows, columns, fleet, touching, turn, hits, sinking } = { ...CLASSIC, ...fields };
    const lengths = fleet.map((ship) => (typeof ship === 'number' ? ship : ship.length));
    return [rows, columns, touching, turn, hits, sinking, lengths].join();
  };
  return keyOf(a) === keyOf(b);
}

function isProven(input: unknown): input is Rules {
  return typeof input === 'object' && input !== null && proven.has(input);
}

function preset(fields: RulesFields): Rules {
  return orThrow(complete(fields, parseName));
}

function readRules(input: unknown): Result<Rules> {
  return hasFields(input)
    ? andThen(complete(input, parseName), withRoom)
    : andThen(inField('rules', choose('The rules', keysOf(presets), input)), (name) =>
        ok(presets[name]),
      );
}

function complete(input: Readonly<Record<string, unknown>>, names: NameParser): Result<Rules> {
  const stray = strayKey(input, keysOf(CLASSIC));
  if (stray !== undefined) {
    const known = keysOf(CLASSIC).join(', ');
    return refuse('invalid-rules', `There is no rule called ${quote(stray)}, only ${known}.`, {
      field: stray,
    });
  }
  const given = (key: keyof Rules): unknown =>
    input[key] === undefined ? CLASSIC[key] : input[key];

  const rows = inField('rows', readSide('rows', given('rows')));
  if (!rows.ok) return rows;
  const columns = inField('columns', readSide('columns', given('columns')));
  if (!columns.ok) return columns;
  const fleet = inField('fleet', parseFleet(given('fleet'), names));
  if (!fleet.ok) return fleet;
  const touching = inField(
    'touching',
    choose('The touching rule', keysOf(REACH), given('touching')),
  );
  if (!touching.ok) return touching;
  const turn = inField('turn', choose('The turn rule', keysOf(KEEPS_TURN), given('turn')));
  if (!turn.ok) return turn;
  const hits = inField('hits', choose('The hits rule', HIT_RULES, given('hits')));
  if (!hits.ok) return hits;
  const notation = inField(
    'notation',
    choose('The notation', keysOf(NOTATIONS), given('notation')),
  );
  if (!notation.ok) return notation;
  const sinking = inField('sinking', choose('The sinking rule', SINKING_RULES, given('sinking')));
  if (!sinking.ok) return sinking;

  return ok(
    Object.freeze({
      rows: rows.value,
      columns: columns.value,
      fleet: fleet.value,
      touching: touching.value,
      turn: turn.value,
      ...(hits.value !== CLASSIC.hits && { hits: hits.value }),
      ...(notation.value !== CLASSIC.notation && { notation: notation.value }),
      ...(sinking.value !== CLASSIC.sinking && { sinking: sinking.value }),
    }),
  );
}

function readSide(side: string, value: unknown): Result<number> {
  return isWhole(value) && value >= 1 && value <= LONGEST_SIDE
    ? ok(value)
    : refuse('invalid-rules', `A board has 1 to ${LONGEST_SIDE} ${side}, ${instead(value)}.`);
}

function choose<T extends string>(
  subject: string,
  choices: readonly T[],
  value: unknown,
): Result<T> {
  const choice = oneOf(choices, value);
  return choice
    ? ok(choice)
    : refuse(
        'invalid-rules',
        `${subject} must be one of ${choices.join(', ')}, ${instead(value)}.`,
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
      { field: 'fleet', ship: giant.name },
    );
  }
  const lengths = fleet.map((ship) => ship.length);
  const layout = pack(new Space(rules), lengths);
  if (!layout.ok) {
    const cause = layout.error.message;
    return refuse(
      'no-room',
      `No room was found for the fleet on ${board} with touching "${touching}": ${cause}.`,
      { field: 'fleet' },
    );
  }
  return prove(rules);
}

function prove(rules: Rules): Result<Rules> {
  proven.add(rules);
  return ok(rules);
}
