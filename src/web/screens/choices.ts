import { keysOf, oneOf } from '../../domain/input.js';
import { presets, type PresetName } from '../../domain/rules.js';
import { andThen, ok, type Result } from '../../domain/result.js';
import type { Rules } from '../../domain/rules.js';
import type { HotSeatOptions } from '../../hotSeat/hotSeat.js';
import { parseLengths } from '../../hotSeat/lengths.js';
import type { Level } from '../../opponent/levels.js';

/** What the first screen's form holds, as typed. */
export type Choices = Pick<Rules, 'touching' | 'turn'> & {
  opponent: Level | 'friend';
  p1: string;
  p2: string;
  preset: PresetName | 'custom';
  rows: string;
  columns: string;
  fleet: string;
};

/** The form as the page opens, with any preset that the address names. */
export function initialChoices(): Choices {
  const preset = oneOf(keysOf(presets), new URLSearchParams(location.search).get('rules'));
  return { opponent: 'friend', p1: '', p2: '', ...presetChoices(preset ?? 'classic') };
}

/** A preset as form fields, which are then where custom rules start from. */
export function presetChoices(preset: PresetName): Omit<Choices, 'opponent' | 'p1' | 'p2'> {
  const { rows, columns, fleet, touching, turn } = presets[preset];
  const lengths = fleet.map((ship) => ship.length).join(', ');
  return { preset, rows: String(rows), columns: String(columns), fleet: lengths, touching, turn };
}

/** The sitting that the form asks for; the engine judges whether it can work. */
export function optionsOf(choices: Choices): Result<HotSeatOptions> {
  const { opponent, preset, touching, turn } = choices;
  const computer = opponent === 'friend' ? undefined : opponent;
  const names = {
    p1: choices.p1.trim() || undefined,
    p2: (!computer && choices.p2.trim()) || undefined,
  };
  if (preset !== 'custom') return ok({ rules: preset, names, computer });

  const size = { rows: Number(choices.rows), columns: Number(choices.columns) };
  return andThen(parseLengths(choices.fleet), (fleet) =>
    ok({ rules: { ...size, fleet, touching, turn }, names, computer }),
  );
}
