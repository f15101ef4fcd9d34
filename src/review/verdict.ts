import { opponentOf, perPlayer, type PlayerId } from '../domain/player.js';
import type { View } from '../domain/view.js';
import { sum } from '../opponent/heat.js';
import {
  isJudged,
  lossOf,
  reviewFrom,
  type JudgedShot,
  type Review,
  type ReviewedVolley,
} from './review.js';

/** How one player did. */
export type Performance = Review & {
  /** Their hits, less those to be expected. */
  readonly luck: number;
  /** Their expected hits as a share of the best cells'; there is none without a judged shot. */
  readonly aim?: number;
  /** The costliest volley of each of their worst lapses, the worst first. */
  readonly worst: readonly ReviewedVolley[];
  /** The hit that was least likely. */
  readonly bestFind?: { readonly volley: ReviewedVolley; readonly hit: JudgedShot };
};

/** What decided a match, unless too little of it could be judged, and how each player did. */
export type Verdict = {
  readonly decidedBy: 'luck' | 'aim' | 'neither' | null;
  readonly players: Readonly<Record<PlayerId, Performance>>;
};

const WORST_LAPSES = 3;
/** A volley that passed up less of a hit than this is not worth calling a lapse. */
const LEAST_LAPSE = 0.02;
/** Aims that differ by less than this are alike, since the likeliest cell is not always the best play. */
const LEAST_GAP_IN_AIM = 0.1;

/** Sums up a finished match, of which every volley has been reviewed. */
export function verdictOn(view: View, volleys: readonly ReviewedVolley[]): Verdict {
  const players = perPlayer((player) => performanceIn(volleys.filter(({ by }) => by === player)));
  if (!view.winner || view.resigned) return { decidedBy: 'neither', players };
  const shots = volleys.flatMap((volley) => volley.shots);
  if (2 * shots.filter(isJudged).length < shots.length) return { decidedBy: null, players };

  const [winner, loser] = [players[view.winner], players[opponentOf(view.winner)]];
  const luck = winner.luck - loser.luck;
  const gap = (winner.aim ?? 0) - (loser.aim ?? 1);
  // The hits that the loser could have expected on top, with the winner's aim.
  const aim = gap >= LEAST_GAP_IN_AIM ? gap * bestTotalOf(loser) : 0;
  // Chance grows with the square root of a fleet's cells. Under classic rules, an edge of one hit counts.
  const leastEdge = Math.sqrt(sum(view.rules.fleet.map(({ length }) => length))) / 4;
  if (Math.max(luck, aim) < leastEdge) return { decidedBy: 'neither', players };
  return { decidedBy: luck > aim ? 'luck' : 'aim', players };
}

/** The expected hits that a volley passed up. */
export function costOf({ shots }: ReviewedVolley): number {
  return sum(shots.map(lossOf));
}

function performanceIn(volleys: readonly ReviewedVolley[]): Performance {
  const review = reviewFrom(volleys);
  const best = bestTotalOf(review);
  const hits = volleys.flatMap((volley) =>
    volley.shots
      .filter(isJudged)
      .flatMap((hit) => (hit.shot.outcome === 'miss' ? [] : { volley, hit })),
  );
  return {
    ...review,
    luck: review.hits - review.expectedHits,
    aim: best > 0 ? review.expectedHits / best : undefined,
    worst: lapsesIn(volleys).slice(0, WORST_LAPSES),
    bestFind: hits.sort((a, b) => a.hit.chance - b.hit.chance).at(0),
  };
}

function bestTotalOf({ shots }: Review): number {
  return sum(shots.map(({ best }) => best?.chance ?? 0));
}

/** The volleys that passed up most, the worst first. Of those that passed up the same lead, only the worst counts. */
function lapsesIn(volleys: readonly ReviewedVolley[]): ReviewedVolley[] {
  const passedUp = new Set<number>();
  return volleys
    .filter((volley) => costOf(volley) >= LEAST_LAPSE)
    .sort((a, b) => costOf(b) - costOf(a))
    .filter(({ lead }) => {
      const isNew = !lead.some((cell) => passedUp.has(cell));
      for (const cell of lead) passedUp.add(cell);
      return isNew;
    });
}
