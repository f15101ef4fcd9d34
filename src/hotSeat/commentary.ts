import { COMPUTER } from '../../machines/hotSeat.js';
import { Coordinate } from '../domain/coordinate.js';
import type { PlayerId } from '../domain/player.js';
import type { Rules } from '../domain/rules.js';
import type { Shot } from '../domain/shot.js';
import type { View } from '../domain/view.js';
import type { Screen } from './screen.js';

/** Each touching rule in a player's words. */
export const TOUCHING_WORDS: Readonly<Record<Rules['touching'], string>> = {
  allowed: 'ships may touch',
  corners: 'ships may touch only at corners',
  never: 'ships may not touch',
};

/** Each turn rule in a player's words. */
const TURN_WORDS: Readonly<Record<Rules['turn'], string>> = {
  alternate: 'turns alternate',
  againOnHit: 'a hit earns another shot',
  salvo: 'a shot for each ship afloat',
};

/** The rules in one line. */
export function describeRules({ rows, columns, touching, turn }: Rules): string {
  return `${rows}×${columns}, ${TOUCHING_WORDS[touching]}, ${TURN_WORDS[turn]}`;
}

/** A shot as a sentence. */
export function describeShot({ players }: View, { by, at, outcome, ship }: Shot): string {
  const result = ship === undefined ? outcome : `${ship} ${outcome}`;
  return `${players[by].name} fired at ${Coordinate.format(at)}: ${result}.`;
}

/** The shots that are still news: the last one that a person fired, and the computer's since. */
export function latestShots({ shots, hasComputer }: Screen): readonly Shot[] {
  const first = shots.findLastIndex((shot) => !hasComputer || shot.by !== COMPUTER);
  return shots.slice(Math.max(first, 0));
}

/** How a player shot, with the accuracy in whole percent. */
export function tally(
  shots: readonly Shot[],
  player: PlayerId,
): { shots: number; hits: number; accuracy: number } {
  const own = shots.filter((shot) => shot.by === player);
  const hits = own.filter((shot) => shot.outcome !== 'miss').length;
  return { shots: own.length, hits, accuracy: Math.round((100 * hits) / Math.max(own.length, 1)) };
}

/** A number with its noun: "1 shot", "2 shots". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
