import type { Forfeit } from '../../machines/play/report.js';
import { opponentOf } from '../domain/player.js';
import { sum } from '../opponent/heat.js';
import type { GameResult } from './runner.js';
import { rate } from './rating.js';

/** How one entrant has done. `margin` is half the 95% interval of `elo`. */
export type Standing = {
  readonly name: string;
  readonly games: number;
  readonly wins: number;
  readonly forfeits: number;
  readonly elo: number;
  readonly margin: number;
  /** Over the wins that sank a whole fleet. */
  readonly meanShots: number | null;
  readonly forfeitsByReason: Partial<Record<Forfeit, number>>;
};

/** The entrants, best first, and the neighbours among them that cannot be told apart. */
export type Standings = {
  readonly standings: readonly Standing[];
  readonly tooClose: readonly (readonly [string, string])[];
};

/** Adds results up. Their order, which depends on the cores, makes no difference. */
export function standingsOf(names: readonly string[], results: readonly GameResult[]): Standings {
  const won = names.map((_, one) => results.filter(({ seats, winner }) => seats[winner] === one));
  const loserOf = ({ seats, winner }: GameResult): number => seats[opponentOf(winner)];
  const ratings = rate(
    won.map((own) => names.map((_, other) => own.filter((each) => loserOf(each) === other).length)),
  );
  const elo = ratings.elo.map(rounded);
  const order = [...names.keys()].sort((a, b) => elo[b] - elo[a]);

  const standings = order.map((one): Standing => {
    const lost = results.filter((game) => loserOf(game) === one);
    const reasons = lost.flatMap(({ fault }) => fault?.reason ?? []).sort();
    const shots = won[one].flatMap((game) => game.shots ?? []);
    const count = (reason: Forfeit): number => reasons.filter((each) => each === reason).length;
    return {
      name: names[one],
      games: won[one].length + lost.length,
      wins: won[one].length,
      forfeits: reasons.length,
      elo: elo[one],
      margin: rounded(ratings.margin(one)),
      meanShots: shots.length > 0 ? rounded(sum(shots) / shots.length) : null,
      forfeitsByReason: Object.fromEntries(
        [...new Set(reasons)].map((each) => [each, count(each)]),
      ),
    };
  });
  const tooClose = order
    .slice(1)
    .map((lower, place) => [order[place], lower])
    .filter(([upper, lower]) => elo[upper] - elo[lower] < ratings.margin(upper, lower))
    .map(([upper, lower]) => [names[upper], names[lower]] as const);
  return { standings, tooClose };
}

function rounded(value: number): number {
  return Math.round(10 * value) / 10 + 0;
}
