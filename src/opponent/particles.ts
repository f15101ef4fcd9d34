import { fraction, type Random } from '../domain/random.js';
import { woundsIn, type Squad } from './berths.js';
import type { Chain, Layout } from './layout.js';

/** Some of a fleet, and the share of all fleets that it stands for. */
export type Branch = { readonly last: Chain | undefined; readonly weight: number };

/** Whole fleets; if `isExact`, nothing was dropped on the way, and they are all that there are. */
export type Population = { readonly fleets: readonly Branch[]; readonly isExact: boolean };

/** How many branches are kept at each step, and how many open berths each then tries for its next ship. */
export type Effort = { readonly branches: number; readonly tries: number };

type Puzzle = {
  readonly squads: readonly Squad[];
  readonly wounds: readonly number[];
  readonly layout: Layout;
  /** About how many times likelier a fleet becomes for each wound that it no longer has to explain. */
  readonly bonus: number;
};

/** The ways in which one branch can take a ship of one squad. */
type Fork = Branch & { squad: number; list: number; from: number; to: number };

/**
 * Grows fleets a ship at a time: first one through each wound, then the rest in open water. Where there
 * are too many branches a fair sample is kept, which then stands for the others too.
 */
export function grow(puzzle: Puzzle, effort: Effort, random: Random): Population {
  const { squads, wounds, layout, bonus } = puzzle;
  const size = squads.reduce((sum, { ships }) => sum + ships.length, 0);
  const bonuses = Array.from({ length: 101 }, (_, count) => bonus ** Math.min(count, 20));
  let branches: Branch[] = [{ last: undefined, weight: 1 }];
  let isExact = true;

  for (let count = 1; count <= size && branches.length > 0; count++) {
    const forks: Fork[] = [];
    const berths: number[] = [];
    const tries = (effort.tries * effort.branches) / branches.length;
    let total = 0;

    for (const { last, weight } of branches) {
      layout.become(last);
      let list = last?.list ?? 0;
      while (list < wounds.length && layout.covers(wounds[list])) list++;
      const isOpen = list === wounds.length;

      for (let squad = 0; squad < squads.length; squad++) {
        if (layout.waiting[squad] === 0) continue;
        const { byWound, open } = squads[squad];
        const options = byWound[list];
        const stride = isOpen ? Math.ceil(options.length / tries) || 1 : 1;
        // Every whole fleet gets the same product of bonuses and divisors, so they only guide the sampling.
        const share = (weight * (isOpen ? stride : layout.waiting[squad])) / (open.length || 1);
        const from = berths.length;
        for (let index = stride > 1 ? random(stride) : 0; index < options.length; index += stride) {
          if (!layout.fits(squad, options[index])) continue;
          berths.push(options[index]);
          total += share * bonuses[woundsIn(options[index])];
        }
        forks.push({ last, weight: share, squad, list, from, to: berths.length });
        isExact &&= stride === 1;
        // In open water the ships go in a fixed order, or each fleet would be reached many times.
        if (isOpen) break;
      }
    }

    const keepsAll = berths.length <= effort.branches;
    const pick = picker(total, effort.branches, random);
    isExact &&= keepsAll;
    branches = [];
    for (const { last: before, weight: share, squad, list, from, to } of forks) {
      for (let index = from; index < to; index++) {
        const berth = berths[index];
        const own = share * bonuses[woundsIn(berth)];
        const weight = keepsAll ? own / total : pick(own) / effort.branches;
        if (weight > 0) branches.push({ last: { squad, list, berth, before, count }, weight });
      }
    }
  }

  const explainsAll = ({ last }: Branch): boolean => {
    if (last?.list === wounds.length) return true;
    layout.become(last);
    return wounds.every((wound) => layout.covers(wound));
  };
  return { fleets: branches.filter(explainsAll), isExact };
}

/**
 * Says how often each of a run of weights is picked, when `count` picks are spread over their total:
 * one pick at random in each equal stretch.
 */
export function picker(total: number, count: number, random: Random): (weight: number) => number {
  let [picked, reached] = [0, 0];
  let next = fraction(random);
  return (weight) => {
    const before = picked;
    reached += (weight / total) * count;
    while (picked < count && next < reached) next = ++picked + fraction(random);
    return picked - before;
  };
}
