import type { Coordinate } from '../domain/coordinate.js';
import { indexOf } from '../domain/geometry.js';
import { parsePlayer, type PlayerId } from '../domain/player.js';
import { BattleshipError, orThrow } from '../domain/result.js';
import type { Shot } from '../domain/shot.js';
import type { Game } from '../game/game.js';
import { enemyIn, type Enemy } from '../opponent/enemy.js';
import { sum } from '../opponent/heat.js';
import { oddsAgainst, type Odds } from '../opponent/odds.js';
import { seedIn, type SeedOptions } from '../opponent/options.js';
import { Survey } from '../opponent/survey.js';
import type { Report } from '../referee/report.js';
import { rewound } from '../referee/rewind.js';

/** A shot with its chance of a hit, and the best cell for it: its own, unless another was clearly better. */
export type JudgedShot = { shot: Shot; chance: number; best: { at: Coordinate; chance: number } };

/** A shot of a review, which has no figures if its odds were too hard to work out. */
export type ReviewedShot = JudgedShot | { shot: Shot; chance: null; best: null };

/** One player's shots, the hits of those that were judged, and the hits that those would give on average. */
export type Review = { shots: ReviewedShot[]; hits: number; expectedHits: number };

/** Shots that were called together: a volley, or under any other turn rule one shot. */
export type Volley<S = Shot> = {
  readonly by: PlayerId;
  /** How many shots of the match came before. */
  readonly start: number;
  readonly shots: readonly S[];
};

/** The ways in which a shot can fall short of the best cell. */
export type LapseKind = 'leftHitShip' | 'noShipFits' | 'wrongWay' | 'poorSearch';

/** A volley, judged by what its shooter could see. */
export type ReviewedVolley = Volley<ReviewedShot> & {
  readonly odds?: number[][];
  /** What its costliest shot passed up, as numbered cells: the best one, and the hits that led there. */
  readonly lead: readonly number[];
  /** For each shot, how it would fall short if it does. */
  readonly kinds: readonly LapseKind[];
};

type Match = Pick<Report, 'view' | 'shots'>;

/** Reviews each of a player's shots by what they could see when they called it. */
export function reviewOf(game: Game, player: PlayerId, options: SeedOptions = {}): Review {
  const call = 'reviewOf(game, player, { seed })';
  const seed = seedIn(options, [], call);
  if (typeof (game as Partial<Game> | null)?.view !== 'function') {
    throw new BattleshipError('invalid-rules', `The call is ${call}.`);
  }
  const shooter = orThrow(parsePlayer(player));
  const match = { view: game.view(), shots: game.shots };
  const own = volleysOf(match).filter(({ by }) => by === shooter);
  return reviewFrom(own.map((volley) => reviewVolley(match, volley, seed)));
}

/** Adds up some reviewed volleys. */
export function reviewFrom(volleys: readonly ReviewedVolley[]): Review {
  const shots = volleys.flatMap((volley) => volley.shots);
  const judged = shots.filter(isJudged);
  const hits = judged.filter(({ shot }) => shot.outcome !== 'miss').length;
  return { shots, hits, expectedHits: sum(judged.map(({ chance }) => chance)) };
}

/** Whether a shot has figures. */
export function isJudged(shot: ReviewedShot): shot is JudgedShot {
  return shot.chance !== null;
}

/** How much likelier to hit the best cell was. */
export function lossOf(shot: ReviewedShot): number {
  return isJudged(shot) ? shot.best.chance - shot.chance : 0;
}

/** The shot that lost most. Of equals it is the first on the board, whatever the order in which they were called. */
export function costliestOf(shots: readonly ReviewedShot[]): ReviewedShot {
  return shots.toSorted((a, b) => lossOf(b) - lossOf(a) || byCell(a, b))[0];
}

/** Orders shots row by row. */
export function byCell({ shot: a }: ReviewedShot, { shot: b }: ReviewedShot): number {
  return a.at.row - b.at.row || a.at.column - b.at.column;
}

/** A match's shots, as they were called. */
export function volleysOf({ view, shots }: Match): Volley[] {
  const starts = [...shots.keys()].filter(
    (index) =>
      view.rules.turn !== 'volley' || index === 0 || shots[index - 1].by !== shots[index].by,
  );
  return starts.map((start, index) => ({
    by: shots[start].by,
    start,
    shots: shots.slice(start, starts.at(index + 1)),
  }));
}

/** The steps of a replay, as the count of shots after each: the start, every volley, and any resignation. */
export function stopsOf(match: Match): number[] {
  const ends = volleysOf(match).map(({ start, shots }) => start + shots.length);
  return [0, ...ends, ...(match.view.resigned ? [match.shots.length] : [])];
}

/** Judges a volley of a spectator's match against the best set of as many cells. */
export function reviewVolley(match: Match, volley: Volley, seed: number): ReviewedVolley {
  const enemy = enemyIn(rewound(match, volley.start).view, 'reviewOf(game, player)');
  const odds = oddsUnlessTooHard(enemy, seed);
  if (!odds) {
    const shots = volley.shots.map((shot) => ({ shot, chance: null, best: null }));
    return { ...volley, shots, lead: [], kinds: [] };
  }
  const survey = new Survey(enemy);
  const shots = judge(volley.shots, survey, odds);
  const worst = costliestOf(shots);
  const lead =
    worst.best && lossOf(worst) > 0 ? leadTo(indexOf(enemy.rules, worst.best.at), survey) : [];
  const kinds = shots.map((shot) => kindOf(shot, survey));
  return { ...volley, shots, odds: odds.odds, lead, kinds };
}

function oddsUnlessTooHard(enemy: Enemy, seed: number): Odds | undefined {
  try {
    return oddsAgainst(enemy, seed);
  } catch (error) {
    if (error instanceof BattleshipError && error.code === 'too-hard') return undefined;
    throw error;
  }
}

/** Sets the weakest shot against the best cell left out, the next against the next, and so on. */
function judge(shots: readonly Shot[], survey: Survey, { odds, error }: Odds): JudgedShot[] {
  const chances = odds.flat();
  const bestFirst = (a: number, b: number): number => chances[b] - chances[a] || a - b;
  const called = shots.map(({ at }) => indexOf(survey.rules, at));
  const weakest = called.toSorted(bestFirst).reverse();
  const leftOut = survey.unfired.filter((cell) => !called.includes(cell)).sort(bestFirst);

  return shots.map((shot, index) => {
    const cell = called[index];
    const rival = leftOut.at(weakest.indexOf(cell)) ?? cell;
    const best = chances[rival] - chances[cell] > error ? rival : cell;
    return {
      shot,
      chance: chances[cell],
      best: { at: survey.coordinateOf(best), chance: chances[best] },
    };
  });
}

function kindOf({ shot, chance, best }: JudgedShot, survey: Survey): LapseKind {
  const isBesideHit = (at: Coordinate): boolean =>
    survey.woundsBeside(indexOf(survey.rules, at)).length > 0;
  if (isBesideHit(best.at) && !isBesideHit(shot.at)) return 'leftHitShip';
  if (chance === 0) return 'noShipFits';
  return isBesideHit(shot.at) ? 'wrongWay' : 'poorSearch';
}

/** A cell, the wounds beside it, and the wounds beside those. */
function leadTo(cell: number, survey: Survey): number[] {
  const lead = new Set([cell]);
  for (const from of lead) for (const wound of survey.woundsBeside(from)) lead.add(wound);
  return [...lead];
}
