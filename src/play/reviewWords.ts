import { formatCell } from '../domain/coordinate.js';
import type { PlayerId } from '../domain/player.js';
import type { View } from '../domain/view.js';
import { sum } from '../opponent/heat.js';
import { reviewFrom, type ReviewedShot } from '../opponent/review.js';
import { counted, describeShot } from './words.js';

/** Both games review with this seed, and so give the same figures. */
export const REVIEW_SEED = 1;

/** What a review cannot tell. */
export const CAVEAT =
  'The likeliest cell is not always the best play, since a shot is also worth what it finds out.';

const LUCK = new Intl.NumberFormat('en', {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  signDisplay: 'exceptZero',
});
const WORST_SHOTS = 3;
/** A smaller gap may be only the error of sampling. */
const LEAST_LOSS = 0.02;

/** A chance in whole percent, of which only a certain one is 0 or 100. */
export function percent(chance: number): number {
  const isCertain = chance < 1e-9 || chance > 1 - 1e-9;
  return isCertain ? Math.round(100 * chance) : Math.min(99, Math.max(1, Math.round(100 * chance)));
}

/** The shots that gave away most, the worst first. */
export function worstOf<T extends ReviewedShot>(shots: readonly T[]): T[] {
  const lossOf = ({ chance, best }: T): number => best.chance - chance;
  return shots
    .filter((shot) => lossOf(shot) >= LEAST_LOSS)
    .sort((a, b) => lossOf(b) - lossOf(a))
    .slice(0, WORST_SHOTS);
}

/** A shot, with its chance and the best one's. */
export function describeChance(view: View, { shot, chance, best }: ReviewedShot): string {
  const other =
    percent(best.chance) > percent(chance)
      ? `${formatCell(view.rules, best.at)} had ${percent(best.chance)}%`
      : 'no cell had more';
  return `${describeShot(view, shot)} Its chance was ${percent(chance)}%, and ${other}.`;
}

/** A player's luck, which is their hits against those to be expected, and their aim, which is what they expected. */
export function describeLuck(view: View, player: PlayerId, shots: readonly ReviewedShot[]): string {
  const { hits, expectedHits: expected } = reviewFrom(shots);
  const best = sum(shots.map((shot) => shot.best.chance));
  const { name } = view.players[player];
  if (shots.length === 0) return `${name} fired no shot.`;
  const luck = LUCK.format(hits - expected).replace('-', '−');
  return `${name}: ${counted(hits, 'hit')} where ${expected.toFixed(1)} were to be expected (luck ${luck}). Aim: ${percent(expected / best)}% of the best chances.`;
}
