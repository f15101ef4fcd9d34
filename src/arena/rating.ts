import { sum } from '../opponent/heat.js';

/** Elo ratings that average zero, and half the 95% interval of each rating and of each difference. */
export type Ratings = {
  readonly elo: readonly number[];
  margin(one: number, other?: number): number;
};

const ELO_PER_LOGIT = 400 / Math.LN10;
const NORMAL_95 = 1.96;
const NEWTON_STEPS = 50;

/**
 * Fits the Bradley–Terry model to `wins[winner][loser]`. Each entrant is also given one drawn game,
 * shared among its opponents, which keeps the rating of one that never wins or never loses finite.
 */
export function rate(wins: readonly (readonly number[])[]): Ratings {
  const { length } = wins;
  const won = (a: number, b: number): number => (a === b ? 0 : wins[a][b] + 0.5 / (length - 1));
  const each = <T>(make: (index: number) => T): T[] => Array.from({ length }, (_, at) => make(at));
  let strength = each(() => 0);
  let inverse: number[][] = [];

  for (let step = 0; step < NEWTON_STEPS; step++) {
    const chance = (a: number, b: number): number => 1 / (1 + Math.exp(strength[b] - strength[a]));
    const expected = (a: number, b: number): number => (won(a, b) + won(b, a)) * chance(a, b);
    const weight = (a: number, b: number): number => expected(a, b) * chance(b, a);
    const surplus = each((a) => sum(each((b) => won(a, b) - expected(a, b))));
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
