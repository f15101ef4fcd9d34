import { fraction, type Random } from '../domain/random.js';
import { woundsIn, type Lying, type Squad } from './berths.js';
import type { Layout } from './layout.js';

/**
 * Offers each ship of a whole fleet another berth, alone or by trading wounds with a second ship. These
 * are Metropolis steps, so a fair sample stays fair, while fleets that grew from one branch drift apart.
 */
export function metropolisSweep(layout: Layout, squads: readonly Squad[], random: Random): void {
  const { ships } = layout;
  const choices = ({ squad }: Lying, { list }: Lying): number[] => squads[squad].byWound[list];
  /** A berth for one ship, through the first wound of another, or in open water if that has none. */
  const draw = (ship: Lying, like: Lying): Lying => {
    const berths = choices(ship, like);
    return { squad: ship.squad, list: like.list, berth: berths[random(berths.length)] };
  };

  for (let one = 0; one < ships.length; one++) {
    const other = random(2 * ships.length);
    const [a, b] = [ships[one], other < ships.length ? ships[other] : ships[one]];
    if (a.squad === b.squad || a.list === b.list) {
      const moved = draw(a, a);
      if (woundsIn(moved.berth) === woundsIn(a.berth) && layout.swap(a, moved)) ships[one] = moved;
      continue;
    }
    const [before, after] = [
      choices(a, a).length * choices(b, b).length,
      choices(a, b).length * choices(b, a).length,
    ];
    if (fraction(random) * before >= after) continue;
    const [c, d] = [draw(a, b), draw(b, a)];
    if (woundsIn(c.berth) + woundsIn(d.berth) !== woundsIn(a.berth) + woundsIn(b.berth)) continue;
    layout.occupy(b, -1);
    if (layout.swap(a, c)) {
      if (layout.fits(d.squad, d.berth)) [ships[one], ships[other]] = [c, d];
      else layout.swap(c, a);
    }
    layout.occupy(ships[other], 1);
  }
}
