import { InvalidArgumentError, type Command } from 'commander';
import { keysOf, oneOf } from '../domain/input.js';
import { presets, type PresetName } from '../domain/rules.js';
import type { Rules } from '../domain/rules.js';
import { REACH } from '../domain/geometry.js';
import type { HotSeatOptions } from '../hotSeat/hotSeat.js';
import { parseLengths } from '../hotSeat/lengths.js';
import { LEVELS, type Level } from '../opponent/levels.js';

/** The flags of a new match, as parsed. */
export type MatchFlags = {
  rules?: PresetName;
  size?: Pick<Rules, 'rows' | 'columns'>;
  fleet?: number[];
  touching?: Rules['touching'];
  turn?: keyof typeof TURNS;
  names?: HotSeatOptions['names'];
  vs?: Level;
  seed?: number;
  save?: string;
};

const TURNS = { alternate: 'alternate', 'again-on-hit': 'againOnHit' } as const;
const HIGHEST_PORT = 65_535;

/** Declares the flags of a new match. */
export function addMatchFlags(command: Command): Command {
  const choice = (flags: string, about: string, choices: readonly string[]): Command =>
    command.option(flags, `${about}: ${choices.join(', ')}`, (text) => {
      const chosen = oneOf(choices, text);
      if (chosen === undefined)
        throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
      return chosen;
    });

  choice('--vs <level>', 'play the computer', LEVELS);
  choice('--rules <preset>', 'a preset', keysOf(presets));
  command.option('--size <size>', 'the board: 10, or rows by columns as in 8x12', parseSize);
  command.option('--fleet <lengths>', "the ships' lengths, as in 5,4,3", parseFleet);
  choice('--touching <rule>', 'contact between ships', keysOf(REACH));
  choice('--turn <rule>', 'who fires after a hit', keysOf(TURNS));
  return command
    .option('--names <names>', 'the players, as in Ada,Bo', parseNames)
    .option('--seed <number>', "repeat random fleets and the computer's shots", parseSeed)
    .option('--save <file>', 'save to this new file, not to the state folder');
}

/** The sitting that the flags ask for: a preset, changed by the other flags. */
export function optionsOf(flags: MatchFlags): HotSeatOptions {
  const preset = presets[flags.rules ?? 'classic'];
  const { size, fleet = preset.fleet, touching = preset.touching, names, seed, vs } = flags;
  const turn = flags.turn ? TURNS[flags.turn] : preset.turn;
  return { rules: { ...preset, ...size, fleet, touching, turn }, names, seed, computer: vs };
}

/** Reads `--port`. */
export function parsePort(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`A port is a number from 0 to ${HIGHEST_PORT}.`);
}

function parseSize(text: string): MatchFlags['size'] {
  const size = /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(text.normalize('NFKC').trim());
  if (!size) throw new InvalidArgumentError('A size is written as 10, or as 8x12.');
  const [, rows, columns = rows] = size;
  return { rows: Number(rows), columns: Number(columns) };
}

function parseFleet(text: string): number[] {
  const lengths = parseLengths(text);
  if (!lengths.ok) throw new InvalidArgumentError(lengths.error.message);
  return lengths.value;
}

function parseNames(text: string): MatchFlags['names'] {
  const [p1, p2, ...others] = text.split(/[,，]/);
  if (others.length > 0) throw new InvalidArgumentError('Give one or two names, as in Ada,Bo.');
  return { p1, p2 };
}

function parseSeed(text: string): number {
  if (/^-?\d{1,15}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('A seed is a whole number of up to 15 digits.');
}
