import type { InspectionEvent, Observer } from 'xstate';
import { hasFields, instead, quote, readSafely, strayKey } from '../domain/input.js';
import { parseNames, parsePlayer, type Names, type PlayerId } from '../domain/player.js';
import { andThen, inField, ok, refuse, type Result } from '../domain/result.js';
import { parseRules, type Rules, type RulesInput } from '../domain/rules.js';

/** How a match begins. */
export type GameOptions = {
  rules?: RulesInput;
  names?: Partial<Record<PlayerId, string>>;
  /** Who fires first; `p1` by default. */
  first?: PlayerId;
  /** Receives XState's inspection events, which hold both fleets. */
  inspect?: Observer<InspectionEvent> | ((event: InspectionEvent) => void);
};

type Checked = { rules: Rules; names: Names; first: PlayerId; inspect: GameOptions['inspect'] };

const OPTIONS: readonly (keyof GameOptions)[] = ['rules', 'names', 'first', 'inspect'];

/** Checks a match's options, and refuses a stray one, which would start a classic game unnoticed. */
export function parseGameOptions(options: unknown = {}): Result<Checked> {
  return readSafely('invalid-rules', readOptions, options);
}

/** The seed in `placeRandomly`'s options, or a fresh one: the machine itself draws no lots. */
export function parseSeed(options: unknown = {}): Result<number> {
  return inField('seed', readSafely('invalid-rules', readSeed, options));
}

function readOptions(options: unknown): Result<Checked> {
  if (!hasFields(options)) {
    return invalid(`A Game takes an object such as { rules: "duel" }, ${instead(options)}.`);
  }
  const stray = strayKey(options, OPTIONS);
  if (stray !== undefined) {
    return inField(
      stray,
      invalid(`A Game has no option called ${quote(stray)}, only ${OPTIONS.join(', ')}.`),
    );
  }
  const { inspect } = options;
  if (!isInspector(inspect)) {
    return inField(
      'inspect',
      invalid(`The inspect option is a function or an observer, ${instead(inspect)}.`),
    );
  }
  return andThen(parseRules(options.rules), (rules) =>
    andThen(inField('first', parsePlayer(options.first ?? 'p1')), (first) =>
      andThen(parseNames(options.names), (names) => ok({ rules, names, first, inspect })),
    ),
  );
}

function isInspector(value: unknown): value is GameOptions['inspect'] {
  return value === undefined || typeof value === 'function' || hasFields(value);
}

function readSeed(options: unknown): Result<number> {
  const example = 'A seed is given as { seed: 7 }';
  if (!hasFields(options)) return invalid(`${example}, not as ${quote(options)}.`);
  const { seed = Math.random() } = options;
  return typeof seed === 'number' ? ok(seed) : invalid(`${example}, not as ${quote(seed)}.`);
}

function invalid(message: string): Result<never> {
  return refuse('invalid-rules', message);
}
