import * as v from 'valibot';
import { LEVELS } from '../../../machines/play/seats.js';
import { NOTATIONS } from '../../domain/coordinate.js';
import { REACH } from '../../domain/geometry.js';
import { keysOf, oneOf } from '../../domain/input.js';
import { andThen, ok, type Result } from '../../domain/result.js';
import { presets, type PresetName } from '../../domain/rules.js';
import { HIT_RULES, KEEPS_TURN, SINKING_RULES } from '../../domain/shot.js';
import { parseLengths } from '../../play/input.js';
import type { MatchOptions } from '../../play/session.js';
import { ifStorageWorks, storageKey } from '../../storage/browserStore.js';

const schema = v.object({
  opponent: v.picklist(['friend', 'invite', ...LEVELS]),
  p1: v.string(),
  p2: v.string(),
  preset: v.picklist([...keysOf(presets), 'custom']),
  rows: v.string(),
  columns: v.string(),
  fleet: v.string(),
  touching: v.picklist(keysOf(REACH)),
  turn: v.picklist(keysOf(KEEPS_TURN)),
  hits: v.picklist(HIT_RULES),
  sinking: v.optional(v.picklist(SINKING_RULES), 'announced'),
  notation: v.picklist(keysOf(NOTATIONS)),
  /** Whether the player has changed the custom rules, which then no longer follow the presets. */
  isOwn: v.optional(v.boolean(), false),
});

/** What the first screen's form holds, as typed. */
export type Choices = v.InferOutput<typeof schema>;

/** The form as it was last left, with any preset that the address names. */
export function rememberedChoices(): Choices {
  const preset = oneOf(keysOf(presets), new URLSearchParams(location.search).get('rules'));
  const stored = ifStorageWorks(() =>
    v.parse(schema, JSON.parse(localStorage.getItem(storageKey('choices')) ?? '')),
  );
  const usual = {
    opponent: 'friend',
    p1: '',
    p2: '',
    notation: 'rowLetters',
    isOwn: false,
  } as const;
  const choices = stored ?? { ...usual, ...presetChoices('classic') };
  return preset ? withPreset(choices, preset) : choices;
}

/** Keeps the form for the next visit. */
export function remember(choices: Choices): void {
  ifStorageWorks(() => localStorage.setItem(storageKey('choices'), JSON.stringify(choices)));
}

/** The form with other rules chosen. Custom rules start from the last preset, until the player edits them. */
export function withPreset(choices: Choices, preset: Choices['preset']): Choices {
  return {
    ...choices,
    ...(preset === 'custom' || choices.isOwn ? { preset } : presetChoices(preset)),
  };
}

function presetChoices(
  preset: PresetName,
): Omit<Choices, 'opponent' | 'p1' | 'p2' | 'notation' | 'isOwn'> {
  const { rows, columns, fleet, touching, turn, hits = 'unnamed' } = presets[preset];
  const lengths = fleet.map((ship) => ship.length).join(', ');
  return {
    preset,
    rows: String(rows),
    columns: String(columns),
    fleet: lengths,
    touching,
    turn,
    hits,
    sinking: 'announced',
  };
}

/** The match that the form asks for; the engine judges whether it can work. */
export function optionsOf(choices: Choices): Result<MatchOptions> {
  const { opponent, preset, touching, turn, hits, sinking, notation } = choices;
  const computer = oneOf(LEVELS, opponent);
  const names = {
    p1: choices.p1.trim() || undefined,
    p2: (opponent === 'friend' && choices.p2.trim()) || undefined,
  };
  if (preset !== 'custom') return ok({ rules: { ...presets[preset], notation }, names, computer });

  const [rows, columns] = [choices.rows, choices.columns].map(Number);
  return andThen(parseLengths(choices.fleet), (fleet) =>
    ok({
      rules: { rows, columns, fleet, touching, turn, hits, sinking, notation },
      names,
      computer,
    }),
  );
}
