import { sum } from '../opponent/heat.js';
import { FORFEITS, type Forfeit } from '../referee/forfeit.js';
import { boundedGroup, chainsOfWins, isClearLead, rate, type Wins } from './rating.js';
import type { Tally, Totals } from './tally.js';

/** How one entrant has done. `margin` is half the 95% interval of `elo`. */
export type Standing = {
  readonly name: string;
  readonly games: number;
  readonly wins: number;
  readonly forfeits: number;
  readonly elo: number | null;
  readonly margin: number | null;
  /** Why it has no rating, as the rest of a sentence about it. */
  readonly unrated?: string;
  /** Over the wins that sank a whole fleet. */
  readonly meanShots: number | null;
  readonly forfeitsByReason: Partial<Record<Forfeit, number>>;
};

/** How two entrants have done against each other, and how many of their games differ. */
export type Pair = {
  readonly names: readonly [string, string];
  readonly wins: readonly [number, number];
  readonly distinct: number;
};

/** The entrants, best first, each pair's results, and the neighbours that cannot be told apart. */
export type Standings = {
  readonly standings: readonly Standing[];
  readonly pairs: readonly Pair[];
  readonly tooClose: readonly (readonly [string, string])[];
};

/** What the games so far say, and no more. */
export function standingsOf(tally: Tally): Standings {
  const { names, totals } = tally;
  const entrants = [...names.keys()];
  const evidence = evidenceIn(tally);
  const rated = boundedGroup(evidence);
  const ratings = rate(rated.map((one) => rated.map((other) => evidence[one][other])));

  const standings = totals.map((own, one): Standing => {
    const [wins, losses] = [sum(own.wins), sum(totals.map((other) => other.wins[one]))];
    const place = rated.indexOf(one);
    return {
      name: names[one],
      games: wins + losses,
      wins,
      forfeits: sum(Object.values(own.forfeits)),
      ...(place < 0
        ? { elo: null, margin: null, unrated: whyUnrated(totals, rated, one) }
        : { elo: rounded(ratings.elo[place]), margin: rounded(ratings.margin(place)) }),
      meanShots: own.sinkings > 0 ? rounded(own.shots / own.sinkings) : null,
      forfeitsByReason: Object.fromEntries(
        FORFEITS.filter((reason) => reason in own.forfeits).map((reason) => [
          reason,
          own.forfeits[reason],
        ]),
      ),
    };
  });

  // Whoever has beaten more of the field comes first, so only a group with wins both ways is ordered by rating.
  const chains = chainsOfWins(evidence);
  const order = entrants.toSorted(
    (a, b) =>
      chains[b].size - chains[a].size ||
      (standings[b].elo ?? 0) - (standings[a].elo ?? 0) ||
      standings[b].wins - standings[a].wins,
  );

  function isTooClose(upper: number, lower: number): boolean {
    if (isBroken(totals[upper]) || isBroken(totals[lower])) return false;
    if (isClearLead(evidence[upper][lower], evidence[lower][upper])) return false;
    const [a, b] = [rated.indexOf(upper), rated.indexOf(lower)];
    return a < 0 || b < 0 || ratings.elo[a] - ratings.elo[b] < ratings.margin(a, b);
  }

  return {
    standings: order.map((one) => standings[one]),
    pairs: entrants.flatMap((a) =>
      entrants.slice(a + 1).map((b): Pair => ({
        names: [names[a], names[b]],
        wins: [totals[a].wins[b], totals[b].wins[a]],
        distinct: tally.distinct(a, b),
      })),
    ),
    tooClose: order
      .slice(1)
      .flatMap((lower, place) =>
        isTooClose(order[place], lower) ? [[names[order[place]], names[lower]] as const] : [],
      ),
  };
}

/** The wins that say something of strength. A pair's games weigh only as much as those that differ. */
function evidenceIn(tally: Tally): Wins {
  return tally.totals.map((own, one) =>
    own.wins.map((wins, other) => {
      if (wins === 0 || isBroken(own)) return 0;
      return (wins * tally.distinct(one, other)) / (wins + tally.totals[other].wins[one]);
    }),
  );
}

/** Such a bot wins only when another forfeits sooner, and one such win must not tie it to the field. */
function isBroken({ finished, forfeits }: Totals): boolean {
  return finished === 0 && Object.keys(forfeits).length > 0;
}

function whyUnrated(totals: readonly Totals[], rated: readonly number[], one: number): string {
  const hasWon = totals[one].wins.some((wins) => wins > 0);
  const hasLost = totals.some(({ wins }) => wins[one] > 0);
  if (isBroken(totals[one])) return 'forfeited, and finished no game';
  if (!hasWon) return hasLost ? 'lost every game' : 'played no game';
  if (!hasLost) return 'won every game';
  if (rated.length === 0) return 'had only one-sided results';
  return rated.some((other) => totals[one].wins[other] > 0)
    ? 'never lost to a rated bot'
    : 'never beat a rated bot';
}

function rounded(value: number): number {
  return Math.round(10 * value) / 10 + 0;
}
