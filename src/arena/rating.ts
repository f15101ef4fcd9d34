import { sum } from '../opponent/heat.js';

/** How often each entrant has beaten each other, as `wins[winner][loser]`. */
export type Wins = readonly (readonly number[])[];

/** Elo ratings that average zero, and half the 95% interval of each rating and of each difference. */
export type Ratings = {
  readonly elo: readonly number[];
  margin(one: number, other?: number): number;
};

const ELO_PER_LOGIT = 400 / Math.LN10;
const NORMAL_95 = 1.96;
const NEWTON_STEPS = 50;
const SIGNIFICANCE = 0.05;

/** For each entrant, all those whom it has beaten, directly or through others, and itself. */
export function chainsOfWins(wins: Wins): Set<number>[] {
  return wins.map((_, one) => {
    const reached = new Set([one]);
    for (const winner of reached)
      wins[winner].forEach((count, loser) => count > 0 && reached.add(loser));
    return reached;
  });
}

/**
 * The largest group in which a chain of wins leads from each entrant to every other, and of two such the
 * stronger. Only there do games bound ratings: a gap that no win crosses both ways could be of any size.
 */
export function boundedGroup(wins: Wins): number[] {
  const chains = chainsOfWins(wins);
  const [group] = chains
    .map((reached, one) =>
      [...reached].filter((other) => chains[other].has(one)).sort((a, b) => a - b),
    )
    .sort((a, b) => b.length - a.length || chains[b[0]].size - chains[a[0]].size);
  return group.length > 1 ? group : [];
}

/** Whether a lead between two entrants is more than chance, by the exact two-sided sign test. */
export function isClearLead(wins: number, losses: number): boolean {
  const games = Math.round(wins + losses);
  let [tail, logChance] = [0, -games * Math.LN2];
  for (let lost = 0; lost <= Math.round(losses); lost++) {
    tail += Math.exp(logChance);
    logChance += Math.log((games - lost) / (lost + 1));
  }
  return 2 * tail < SIGNIFICANCE;
}

/** Fits the Bradley–Terry model to the wins within a bounded group. */
export function rate(wins: Wins): Ratings {
  const { length } = wins;
  const each = <T>(make: (index: number) => T): T[] => Array.from({ length }, (_, at) => make(at));
  let strength = each(() => 0);
  let inverse: number[][] = [];

  for (let step = 0; step < NEWTON_STEPS; step++) {
    const chance = (a: number, b: number): number => 1 / (1 + Math.exp(strength[b] - strength[a]));
    const expected = (a: number, b: number): number => (wins[a][b] + wins[b][a]) * chance(a, b);
    const weight = (a: number, b: number): number => expected(a, b) * chance(b, a);
    const surplus = each((a) => sum(each((b) => wins[a][b] - expected(a, b))));
    // Only differences are determined. Adding a constant to every entry pins the mean.
    const information = each((a) =>
      each((b) => 1 / length + (a === b ? sum(each((c) => weight(a, c))) : -weight(a, b))),
    );
    inverse = invert(information);
    const change = inverse.map((row) => sum(row.map((entry, b) => entry * surplus[b])));
    const damping = Math.max(1, ...change.map(Math.abs));
    strength = strength.map((value, a) => value + change[a] / damping);
  }

  const covariance = (a: number, b: number): number => inverse[a][b] - 1 / length;
  return {
    elo: strength.map((value) => value * ELO_PER_LOGIT),
    margin(one, other) {
      const rest = other === undefined ? 0 : covariance(other, other) - 2 * covariance(one, other);
      return NORMAL_95 * ELO_PER_LOGIT * Math.sqrt(covariance(one, one) + rest);
    },
  };
}

/** Gauss–Jordan elimination, which needs no pivoting for a positive definite matrix. */
function invert(matrix: readonly (readonly number[])[]): number[][] {
  let rows = matrix.map((row, index) => [...row, ...row.map((_, at) => Number(at === index))]);
  for (let index = 0; index < matrix.length; index++) {
    const pivot = rows[index].map((entry, _, row) => entry / row[index]);
    rows = rows.map((row, at) =>
      at === index ? pivot : row.map((entry, column) => entry - row[index] * pivot[column]),
    );
  }
  return rows.map((row) => row.slice(matrix.length));
}
