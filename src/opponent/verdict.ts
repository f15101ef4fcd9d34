import { opponentOf, perPlayer, type PlayerId } from '../domain/player.js';
import type { View } from '../domain/view.js';
import { sum } from './heat.js';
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
  /** The hits that all their lapses gave away. */
  readonly givenAway: number;
  /** The hit that was least likely. */
  readonly bestFind?: { readonly volley: ReviewedVolley; readonly hit: JudgedShot };
};

/** What decided a match, unless too little of it could be judged, and how each player did. */
export type Verdict = {
  readonly decidedBy: 'luck' | 'aim' | 'neither' | null;
  readonly players: Readonly<Record<PlayerId, Performance>>;
};

const WORST_LAPSES = 3;
/** A hit that is left lying can still be followed up later, so a lapse gives away no more hits than this. */
const MOST_PER_LAPSE = 2;

/** Sums up a finished match, of which every volley has been reviewed. */
export function verdictOn(view: View, volleys: readonly ReviewedVolley[]): Verdict {
  const players = perPlayer((player) => performanceIn(volleys.filter(({ by }) => by === player)));
  if (!view.winner || view.resigned) return { decidedBy: 'neither', players };
  const shots = volleys.flatMap((volley) => volley.shots);
  if (2 * shots.filter(isJudged).length < shots.length) return { decidedBy: null, players };

  const [winner, loser] = [players[view.winner], players[opponentOf(view.winner)]];
  const luck = winner.luck - loser.luck;
  const aim = (winner.aim ?? 0) > (loser.aim ?? 1) ? loser.givenAway - winner.givenAway : 0;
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
  const best = sum(review.shots.map((shot) => shot.best?.chance ?? 0));
  const lapses = lapsesIn(volleys);
  const hits = volleys.flatMap((volley) =>
    volley.shots
      .filter(isJudged)
      .flatMap((hit) => (hit.shot.outcome === 'miss' ? [] : { volley, hit })),
  );
  return {
    ...review,
    luck: review.hits - review.expectedHits,
    aim: best > 0 ? review.expectedHits / best : undefined,
    worst: lapses.slice(0, WORST_LAPSES).map(([costliest]) => costliest),
    givenAway: sum(lapses.map((lapse) => Math.min(sum(lapse.map(costOf)), MOST_PER_LAPSE))),
    bestFind: hits.sort((a, b) => a.hit.chance - b.hit.chance).at(0),
  };
}

/** Groups the volleys that passed up the same lead. The costliest come first, within a lapse and among them. */
function lapsesIn(volleys: readonly ReviewedVolley[]): ReviewedVolley[][] {
  const lapses: ReviewedVolley[][] = [];
  const byCell = new Map<number, ReviewedVolley[]>();
  const costly = volleys
    .filter(({ lead }) => lead.length > 0)
    .sort((a, b) => costOf(b) - costOf(a));
  for (const volley of costly) {
    const lapse = volley.lead.map((cell) => byCell.get(cell)).find(Boolean) ?? [];
    if (lapse.length === 0) lapses.push(lapse);
    lapse.push(volley);
    for (const cell of volley.lead) byCell.set(cell, lapse);
  }
  return lapses;
}
