import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseLink, parseServer } from '../connection/link.js';
import { NOTATIONS } from '../domain/coordinate.js';
import { REACH } from '../domain/geometry.js';
import { keysOf, oneOf, quote } from '../domain/input.js';
import { nameKey } from '../domain/name.js';
import { PLAYERS, type PlayerId } from '../domain/player.js';
import { presets, type PresetName, type Rules, type RulesFields } from '../domain/rules.js';
import { HIT_RULES, KEEPS_TURN, SINKING_RULES } from '../domain/shot.js';
import { LEVELS, type Level } from '../opponent/level.js';
import type { MatchOptions } from '../session/context.js';
import { ID_LENGTH, isMatchId, LONGEST_LABEL } from '../storage/address.js';
import { parseLengths } from '../table/inputReader.js';

/** The flags that choose the rules, as parsed. */
export type RuleFlags = Partial<
  Pick<Rules, 'touching' | 'turn' | 'hits' | 'notation' | 'sinking'>
> & {
  rules?: PresetName;
  size?: Pick<Rules, 'rows' | 'columns'>;
  fleet?: number[];
};

/** The flags of a new match, as parsed. */
export type MatchFlags = RuleFlags & {
  names?: MatchOptions['names'];
  first?: string;
  vs?: Level;
  seed?: number;
  server?: string;
  save?: string;
};

/** A mistake in the command line, which has an exit status of its own. */
export class WrongCall extends Error {}

const HIGHEST_PORT = 65_535;
/** The ports that the Fetch standard blocks, since other protocols use them. */
const BLOCKED_PORTS = [
  1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
  103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
  512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
  995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
  6669, 6679, 6697, 10080,
];
const HIGHEST_COUNT = 1_000_000;

/** Declares the flags that choose the rules. */
export function addRuleFlags(command: Command): Command {
  return command
    .addOption(choice('--rules <preset>', 'a preset', keysOf(presets)))
    .option('--size <size>', 'the board: 10, or rows by columns as in 8x12', parseSize)
    .option('--fleet <lengths>', 'the ships\' lengths, as in "5,4,3"', parseFleet)
    .addOption(choice('--touching <rule>', 'contact between ships', keysOf(REACH)))
    .addOption(choice('--turn <rule>', 'how long a turn lasts', keysOf(KEEPS_TURN)))
    .addOption(choice('--hits <rule>', 'whether a hit names its ship', HIT_RULES))
    .addOption(choice('--sinking <rule>', 'whether a sinking is told', SINKING_RULES))
    .addOption(choice('--notation <letters>', 'how cells are written', keysOf(NOTATIONS)));
}

/** Declares the flags of a new match. */
export function addMatchFlags(command: Command): Command {
  return addRuleFlags(command.addOption(choice('--vs <level>', 'play the computer', LEVELS)))
    .option('--names <names>', 'the players, as in "Ada,Bo"', parseNames)
    .option('--first <player>', 'who fires first: 1, 2 or a name')
    .option('--seed <number>', "repeat random fleets and the computer's shots", parseSeed)
    .addOption(
      new Option('--server <url>', 'start the match on a server, and print an invitation')
        .argParser(parseAddress)
        .conflicts(['first', 'seed']),
    )
    .option('--save <file>', 'save to this new file, not to the state folder');
}

/** The rules that the flags ask for: a preset, changed by the other flags. */
export function rulesOf(flags: RuleFlags): RulesFields {
  const preset = presets[flags.rules ?? 'classic'];
  const { size, fleet = preset.fleet, touching = preset.touching, turn = preset.turn } = flags;
  const { hits = preset.hits, notation, sinking } = flags;
  return { ...preset, ...size, fleet, touching, turn, hits, notation, sinking };
}

/** The match that the flags ask for. */
export function optionsOf(flags: MatchFlags): MatchOptions {
  const { names, seed, vs } = flags;
  if (flags.server && names?.p2 !== undefined) {
    throw new WrongCall('With --server, give your own name only: the other player gives theirs.');
  }
  return { rules: rulesOf(flags), names, first: firstOf(flags), seed, computer: vs };
}

function choice(flags: string, about: string, choices: readonly string[]): Option {
  const words = choices.map((word) => word.replace(/[A-Z]/g, '-$&').toLowerCase()).join(', ');
  return new Option(flags, `${about}: ${words}`).argParser((text) => {
    const chosen = oneOf(choices, text.replaceAll('-', ''));
    if (chosen === undefined) throw new InvalidArgumentError(`Choose from ${words}.`);
    return chosen;
  });
}

function firstOf({ first, names, vs }: MatchFlags): PlayerId | undefined {
  if (first === undefined) return undefined;
  const aliases = { p1: ['1', 'p1', names?.p1], p2: ['2', 'p2', names?.p2, vs && 'computer'] };
  const player = PLAYERS.find((id) =>
    aliases[id].some((alias) => alias && nameKey(alias) === nameKey(first)),
  );
  if (!player) throw new WrongCall(`--first takes 1, 2 or a player's name, not ${quote(first)}.`);
  return player;
}

function parseAddress(text: string): string {
  if (parseLink(text))
    throw new InvalidArgumentError('That is a link to a match: use battleship join "LINK".');
  const server = parseServer(text);
  if (!server) throw new InvalidArgumentError('An address is written as http://HOST:PORT.');
  return server;
}

/** Reads `--port`. */
export function parsePort(text: string): number {
  const port = Number(text);
  if (!/^\d+$/.test(text.trim()) || port > HIGHEST_PORT) {
    throw new InvalidArgumentError(`A port is a number from 0 to ${HIGHEST_PORT}.`);
  }
  if (BLOCKED_PORTS.includes(port)) {
    throw new InvalidArgumentError(
      `Browsers and the terminal game refuse to use port ${port}, so choose another.`,
    );
  }
  return port;
}

/** Reads a number of games, matches, jobs or milliseconds, from 1. */
export function parseCount(text: string): number {
  return wholeNumberFrom(1, text);
}

/** Reads a number of milliseconds, which may be none. */
export function parseTime(text: string): number {
  return wholeNumberFrom(0, text);
}

function wholeNumberFrom(least: number, text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= HIGHEST_COUNT)
    return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${HIGHEST_COUNT}.`);
}

/** Reads `--label`. */
export function parseLabel(text: string): string {
  const label = text.trim().toLowerCase();
  if (isMatchId(`${label}-${'0'.repeat(ID_LENGTH)}`)) return label;
  throw new InvalidArgumentError(
    `A label is 1 to ${LONGEST_LABEL} letters a to z, digits or hyphens.`,
  );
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
  if (others.length > 0) throw new InvalidArgumentError('Give one or two names, as in "Ada,Bo".');
  return { p1, p2 };
}

/** Reads `--seed`. */
export function parseSeed(text: string): number {
  if (/^-?\d{1,15}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('A seed is a whole number of up to 15 digits.');
}
