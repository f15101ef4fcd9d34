import { useEffect, useState } from 'react';
import * as v from 'valibot';
import { NOTATIONS } from '../../domain/coordinate.js';
import { REACH } from '../../domain/geometry.js';
import { keysOf, oneOf } from '../../domain/input.js';
import { andThen, ok, refuse, type Result } from '../../domain/result.js';
import { presets, type PresetName, type RulesFields } from '../../domain/rules.js';
import { HIT_RULES, KEEPS_TURN, SINKING_RULES } from '../../domain/shot.js';
import { LEVELS } from '../../opponent/level.js';
import type { MatchOptions } from '../../session/context.js';
import { ifStorageWorks, pageStorage, storageKey } from '../../storage/pageStorage.js';
import { parseLengths } from '../../table/inputReader.js';

const schema = v.object({
  /** The computer's level. A stored form may name a person here instead. */
  opponent: v.fallback(v.picklist(LEVELS), 'medium'),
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

/** The names, the rules and the level that the next match will have, as typed. */
export type Choices = v.InferOutput<typeof schema>;

/** The choices, and the means to change some of them. */
export type Chooser = readonly [choices: Choices, change: (fields: Partial<Choices>) => void];

/** Whom a new match is against: the computer, a friend at this device, or a guest who is sent a link. */
export type Opponent = 'computer' | 'friend' | 'guest';

const KEY = storageKey('choices');
const USUAL: Choices = {
  opponent: 'medium',
  p1: '',
  p2: '',
  notation: 'rowLetters',
  isOwn: false,
  ...presetChoices('classic'),
};

/** The remembered choices, which all tabs share. Rules that the address names stand in for the remembered ones, until the player picks any. */
export function useChoices(): Chooser {
  const [remembered, setRemembered] = useState(() => storedChoices() ?? USUAL);
  useEffect(() => pageStorage.watch(() => setRemembered((own) => storedChoices() ?? own)), []);
  const address = new URL(location.href);
  const preset = oneOf(keysOf(presets), address.searchParams.get('rules'));

  const change = (fields: Partial<Choices>): void => {
    const next = { ...remembered, ...fields };
    if (preset && fields.preset) {
      address.searchParams.delete('rules');
      history.replaceState(history.state, '', address);
    }
    ifStorageWorks(() => localStorage.setItem(KEY, JSON.stringify(next)));
    setRemembered(next);
  };
  return [preset ? withPreset(remembered, preset) : remembered, change];
}

function storedChoices(): Choices | undefined {
  return ifStorageWorks(() => v.parse(schema, JSON.parse(localStorage.getItem(KEY) ?? '')));
}

/** The choices with other rules chosen. Custom rules start from the last preset, until the player edits them. */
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

/** The match that the choices ask for; the engine judges whether it can work. */
export function optionsOf(choices: Choices, against: Opponent): Result<MatchOptions> {
  const computer = against === 'computer' ? choices.opponent : undefined;
  const names = {
    p1: choices.p1.trim() || undefined,
    p2: (against === 'friend' && choices.p2.trim()) || undefined,
  };
  return andThen(rulesOf(choices), (rules) => ok({ rules, names, computer }));
}

/** The rules that the choices ask for. */
export function rulesOf(choices: Choices): Result<RulesFields> {
  const { preset, touching, turn, hits, sinking, notation } = choices;
  if (preset !== 'custom') return ok({ ...presets[preset], notation });

  const empty = (['rows', 'columns'] as const).find((side) => choices[side].trim() === '');
  if (empty) return refuse('invalid-rules', `Give the number of ${empty}.`);
  const [rows, columns] = [choices.rows, choices.columns].map(Number);
  return andThen(parseLengths(choices.fleet), (fleet) =>
    ok({ rows, columns, fleet, touching, turn, hits, sinking, notation }),
  );
}
