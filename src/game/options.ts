import type { InspectionEvent, Observer } from 'xstate';
import { hasFields, quote, strayKey } from '../domain/input.js';
import type { PlayerId } from '../domain/player.js';
import { BattleshipError } from '../domain/result.js';
import type { RulesInput } from '../domain/rules.js';

/** How a match begins. */
export type GameOptions = {
  rules?: RulesInput;
  names?: Partial<Record<PlayerId, string>>;
  /** Who fires first; `p1` by default. */
  first?: PlayerId;
  /** Receives XState's inspection events, which hold both fleets. */
  inspect?: Observer<InspectionEvent> | ((event: InspectionEvent) => void);
};

const OPTIONS: readonly (keyof GameOptions)[] = ['rules', 'names', 'first', 'inspect'];

/** Throws at options of the wrong shape, which would otherwise start a classic game unnoticed. */
export function assertOptions(options: unknown): void {
  const fault = faultOf(options);
  if (fault) throw new BattleshipError('invalid-rules', fault);
}

function faultOf(options: unknown): string | undefined {
  if (!hasFields(options)) {
    return `A Game takes an object such as { rules: "duel" }, not ${quote(options)}.`;
  }
  const stray = strayKey(options, OPTIONS);
  if (stray !== undefined) {
    return `A Game has no option called ${quote(stray)}, only ${OPTIONS.join(', ')}.`;
  }
  const { inspect = {} } = options;
  return typeof inspect === 'function' || hasFields(inspect)
    ? undefined
    : `The inspect option is a function or an observer, not ${quote(inspect)}.`;
}
