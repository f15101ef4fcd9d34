import * as v from 'valibot';
import { ORIENTATIONS } from '../domain/geometry.js';
import { quote } from '../domain/input.js';
import { PLAYERS } from '../domain/player.js';
import { ok, refuse, type Result } from '../domain/result.js';
import type { Rules } from '../domain/rules.js';
import { targetSchema } from '../game/moves.js';
import { choice, wholeNumber } from '../game/shape.js';
import type { TableInput } from './input.js';

const BARE = [
  ...([
    'PLACING.CANCEL',
    'PLACING.ROTATE',
    'PLACING.RANDOM',
    'PLACING.CLEAR',
    'PLACING.UNDO',
  ] as const),
  ...(['PLACING.READY', 'CONTINUE', 'BACK', 'REMATCH'] as const),
];

/** Makes a reader that copies an input as plain data, or gives nothing for one that the chart could not take. */
export function inputReader({
  rows,
  columns,
  fleet,
}: Rules): (input: unknown) => TableInput | undefined {
  const below = (end: number): v.GenericSchema<unknown, number> =>
    v.pipe(wholeNumber, v.minValue(0), v.maxValue(end - 1));
  const cell = v.object({ row: below(rows), column: below(columns) });
  const grasp = v.pipe(
    v.object({ ship: below(fleet.length), grip: below(Infinity) }),
    v.check(({ ship, grip }) => grip < fleet[ship].length),
  );
  const start = { ship: v.string(), from: targetSchema };
  const placement = v.union([
    v.object({ ...start, to: targetSchema }),
    v.object({ ...start, orientation: choice(ORIENTATIONS) }),
  ]);
  const schema = v.variant('type', [
    v.object({ type: v.picklist(BARE) }),
    v.object({ type: v.picklist(['PLACING.CHOOSE', 'PLACING.DROP']), at: cell }),
    v.object({ type: v.picklist(['PLACING.TAKE', 'PLACING.DRAG']), grasp }),
    v.object({ type: v.literal('PLACING.PLACE'), placement }),
    v.object({ type: v.literal('FIRE'), target: targetSchema }),
    v.object({ type: v.literal('FIRE_VOLLEY'), targets: v.optional(v.array(targetSchema)) }),
    v.object({ type: v.literal('AIM'), target: cell, isPrecise: v.optional(v.boolean()) }),
    v.object({ type: v.literal('PEEK'), player: v.picklist(PLAYERS) }),
    v.object({ type: v.literal('RESIGN'), player: v.optional(v.picklist(PLAYERS)) }),
  ]);

  return (input) => {
    try {
      return v.parse(schema, input, { abortEarly: true });
    } catch {
      return undefined;
    }
  };
}

/** Reads a fleet as people type it, such as "5, 4, 3". */
export function parseLengths(text: string): Result<number[]> {
  const words = text
    .normalize('NFKC')
    .split(/[\s,;]+/)
    .filter(Boolean);
  return words.length > 0 && words.every((word) => /^\d+$/.test(word))
    ? ok(words.map(Number))
    : refuse('invalid-rules', `A fleet is a list of lengths, such as 5,4,3, not ${quote(text)}.`);
}
