import { opponentOf, perPlayer, type PlayerId } from '../domain/player.js';
import type { View } from '../domain/view.js';
import { sum } from '../opponent/heat.js';
import {
  byCell,
  isJudged,
  lossOf,
  reviewFrom,
  type JudgedShot,
  type LapseKind,
  type Review,
  type ReviewedVolley,
} from './review.js';

/** How one player did. */
export type Performance = Review & {
  /** Their expected hits as a share of the best cells'; there is none without a judged shot. */
  readonly aim?: number;
  /** The costliest volley of each of their worst lapses, the worst first. */
  readonly worst: readonly ReviewedVolley[];
  /** The kind of lapse that cost them most in all, if they had any. */
  readonly weakness?: LapseKind;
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
/** Aims that differ by fewer points are alike, since the likeliest cell is not always the best play. */
const LEAST_GAP_IN_AIM = 10;

/** Sums up a finished match, of which every volley has been reviewed. */
export function verdictOn(view: View, volleys: readonly ReviewedVolley[]): Verdict {
  const players = perPlayer((player) => performanceIn(volleys.filter(({ by }) => by === player)));
  if (!view.winner || view.resigned) return { decidedBy: 'neither', players };
  const shots = volleys.flatMap((volley) => volley.shots);
  if (2 * shots.filter(isJudged).length < shots.length) return { decidedBy: null, players };

  // Luck is whatever aim does not explain.
  const isAim = aimsBetter(players[view.winner], players[opponentOf(view.winner)]);
  return { decidedBy: isAim ? 'aim' : 'luck', players };
}

/** Whether one player's aim was clearly better than the other's, by the figures that they are shown. */
export function aimsBetter({ aim: own }: Performance, { aim: other }: Performance): boolean {
  if (own === undefined || other === undefined) return false;
  return percent(own) - percent(other) >= LEAST_GAP_IN_AIM;
}

/** A chance in whole percent, of which only a certain one is 0 or 100. */
export function percent(chance: number): number {
  const isCertain = chance === 0 || chance === 1;
  return isCertain ? 100 * chance : Math.min(99, Math.max(1, Math.round(100 * chance)));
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
    aim: best > 0 ? review.expectedHits / best : undefined,
    worst: lapsesIn(volleys).slice(0, WORST_LAPSES),
    weakness: weaknessIn(volleys),
    bestFind: hits.sort((a, b) => a.hit.chance - b.hit.chance || byCell(a.hit, b.hit)).at(0),
  };
}

function weaknessIn(volleys: readonly ReviewedVolley[]): LapseKind | undefined {
  const costs = new Map<LapseKind, number>();
  for (const { shots, kinds } of volleys.filter(isLapse)) {
    kinds.forEach((kind, index) => costs.set(kind, (costs.get(kind) ?? 0) + lossOf(shots[index])));
  }
  return [...costs].sort(([, a], [, b]) => b - a).at(0)?.[0];
}

function isLapse(volley: ReviewedVolley): boolean {
  return costOf(volley) >= LEAST_LAPSE;
}

function bestTotalOf({ shots }: Review): number {
  return sum(shots.map(({ best }) => best?.chance ?? 0));
}

/** The volleys that passed up most, the worst first. Of those that passed up the same lead, only the worst counts. */
function lapsesIn(volleys: readonly ReviewedVolley[]): ReviewedVolley[] {
  const passedUp = new Set<number>();
  return volleys
    .filter(isLapse)
    .sort((a, b) => costOf(b) - costOf(a))
    .filter(({ lead }) => {
      const isNew = !lead.some((cell) => passedUp.has(cell));
      for (const cell of lead) passedUp.add(cell);
      return isNew;
    });
}
