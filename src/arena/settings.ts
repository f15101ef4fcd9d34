import type { PlayerId } from '../domain/player.js';
import type { Rules } from '../domain/rules.js';
import type { Level } from '../opponent/level.js';

/** A built-in level, or a command. */
export type Entrant = { readonly name: string } & (
  { readonly level: Level } | { readonly command: string }
);

/** What all the games of a contest share. */
export type Settings = {
  readonly entrants: readonly Entrant[];
  readonly rules: Rules;
  /** For each pair. */
  readonly games: number;
  readonly moveTime: number;
  /** What a fresh process may spend beyond its move times, over its first game. */
  readonly startTime: number;
  readonly seed: number;
  /** The folders to write to, if any. */
  readonly records?: string;
  readonly logs?: string;
};

/** One game: which two entrants play it, by their index, and how many they have played before. */
export type Pairing = {
  readonly seats: Readonly<Record<PlayerId, number>>;
  readonly round: number;
};

/** How many games a contest has. */
export function sizeOf({ entrants: { length }, games }: Settings): number {
  return (games * length * (length - 1)) / 2;
}

/** The games round by round, so that a contest which is cut short has been fair so far. */
export function* schedule({ entrants, games }: Settings): Generator<Pairing, undefined> {
  for (let round = 0; round < games; round++) {
    for (let p1 = 0; p1 < entrants.length; p1++) {
      for (let p2 = p1 + 1; p2 < entrants.length; p2++) yield { seats: { p1, p2 }, round };
    }
  }
}

/** The name of a game's record or, given a player, of their bot's log. */
export function fileName(
  { entrants, games }: Settings,
  { seats, round }: Pairing,
  player?: PlayerId,
): string {
  const words = entrants.map(({ name }) => name.replace(/[^\p{L}\p{N}]+/gu, '_').toLowerCase());
  const labels = words.map((word, at) => (words.indexOf(word) < at ? `${word}.${at + 1}` : word));
  const number = String(round + 1).padStart(String(games).length, '0');
  const game = `${number}-${labels[seats.p1]}-${labels[seats.p2]}`;
  return player ? `${game}.${player}.log` : `${game}.json`;
}
