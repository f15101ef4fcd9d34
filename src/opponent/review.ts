import type { Report } from '../../machines/play/report.js';
import { rewound } from '../../machines/play/rewind.js';
import type { Coordinate } from '../domain/coordinate.js';
import { isSameCell } from '../domain/geometry.js';
import { opponentOf, parsePlayer, type PlayerId } from '../domain/player.js';
import { BattleshipError, orThrow } from '../domain/result.js';
import type { Shot } from '../domain/shot.js';
import type { Game } from '../game/game.js';
import { sum } from './heat.js';
import { oddsOf } from './odds.js';
import { seedIn, type SeedOptions } from './options.js';

/** A shot with its chance of a hit, and the likeliest cell that could have been called instead. */
export type ReviewedShot = { shot: Shot; chance: number; best: { at: Coordinate; chance: number } };

/** One player's shots, their hits, and the hits that those shots would give on average. */
export type Review = { shots: ReviewedShot[]; hits: number; expectedHits: number };

/** A reviewed shot, with its place among the match's shots, how many of those its shooter had seen, and the odds that they faced. */
export type ShotWithOdds = ReviewedShot & { index: number; seen: number; odds: number[][] };

/** Reviews each of a player's shots by what they could see when they called it. */
export function reviewOf(game: Game, player: PlayerId, options: SeedOptions = {}): Review {
  const call = 'reviewOf(game, player, { seed })';
  const seed = seedIn(options, [], call);
  if (typeof (game as Partial<Game> | null)?.view !== 'function') {
    throw new BattleshipError('invalid-rules', `The call is ${call}.`);
  }
  const match = { view: game.view(), shots: game.shots };
  return reviewFrom(reviewShots(match, seed, orThrow(parsePlayer(player))));
}

/** Adds up one player's reviewed shots. */
export function reviewFrom(reviewed: Iterable<ReviewedShot>): Review {
  const shots = Array.from(reviewed, ({ shot, chance, best }) => ({ shot, chance, best }));
  const hits = shots.filter(({ shot }) => shot.outcome !== 'miss').length;
  return { shots, hits, expectedHits: sum(shots.map(({ chance }) => chance)) };
}

/** Reviews a match's shots in order, or only one player's, from a spectator's report of it. */
export function* reviewShots(
  match: Pick<Report, 'view' | 'shots'>,
  seed: number,
  player?: PlayerId,
): Generator<ShotWithOdds> {
  const { view, shots } = match;
  let odds: number[][] = [];
  let open: Coordinate[] = [];
  let seen = 0;

  for (const [index, shot] of shots.entries()) {
    if (player && shot.by !== player) continue;
    // All the shots of a volley are called before any is answered.
    if (view.rules.turn !== 'volley' || index === 0 || shots[index - 1].by !== shot.by) {
      seen = index;
      const before = rewound(match, seen).view;
      odds = oddsOf(before, { seed });
      open = before.players[opponentOf(shot.by)].cells.flatMap((cells, row) =>
        cells.flatMap((cell, column) => (cell === 'unfired' ? { row, column } : [])),
      );
    }
    const chanceAt = ({ row, column }: Coordinate): number => odds[row][column];
    const at = open.reduce(
      (best, cell) => (chanceAt(cell) > chanceAt(best) ? cell : best),
      shot.at,
    );
    open = open.filter((cell) => !isSameCell(cell, shot.at));
    yield {
      index,
      seen,
      shot,
      chance: chanceAt(shot.at),
      best: { at, chance: chanceAt(at) },
      odds,
    };
  }
}
