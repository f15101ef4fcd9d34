import { formatCell } from '../domain/coordinate.js';
import { indexOf, orientationOf } from '../domain/geometry.js';
import { isWhole } from '../domain/input.js';
import type { Placement } from '../domain/placement.js';
import { createRandom, shuffled } from '../domain/random.js';
import { BattleshipError } from '../domain/result.js';
import type { View } from '../domain/view.js';
import { firstOf, isUpright, type Lying } from './berths.js';
import { enemyIn } from './enemy.js';
import { Fleets } from './fleets.js';
import { seedIn, type SeedOptions } from './options.js';

/** How many fleets to draw, and from what seed. */
export type SampleOptions = SeedOptions & { count: number };

const MOST_SAMPLES = 100_000;
const STIRS_FOR_A_SAMPLE = 4;

/** The chance that each of the other player's cells holds a ship, by row and column. */
export function oddsOf(view: View, options: SeedOptions = {}): number[][] {
  const call = 'oddsOf(game.view(player), { seed })';
  const fleets = new Fleets(enemyIn(view, call), createRandom(seedIn(options, [], call)));
  const { rules, cells, ships } = fleets.enemy;
  const cover = new Float64Array(rules.rows * rules.columns);
  let total = 0;

  const count = (hidden: readonly Lying[], weight: number): void => {
    total += weight;
    for (const { squad, berth } of hidden) {
      const step = isUpright(berth) ? rules.columns : 1;
      for (let place = 0; place < fleets.squads[squad].length; place++) {
        cover[firstOf(berth) + place * step] += weight;
      }
    }
  };
  if (fleets.isExact) fleets.visitAll(count);
  else fleets.draw(fleets.samplesForOdds, 1, (hidden) => count(hidden, 1));

  for (const at of ships.flatMap((ship) => ship.cells ?? [])) cover[indexOf(rules, at)] = total;
  return cells.map((states, row) =>
    states.map((_, column) => cover[indexOf(rules, { row, column })] / total),
  );
}

/** Whole fleets that the other player might have, sunk ships included, each as likely as any other. */
export function sampleFleets(view: View, options: SampleOptions): Placement[][] {
  const call = 'sampleFleets(game.view(player), { count, seed })';
  const random = createRandom(seedIn(options, ['count'], call));
  const { count } = options;
  if (!isWhole(count) || count < 0 || count > MOST_SAMPLES) {
    throw new BattleshipError(
      'invalid-rules',
      `The count is a whole number from 0 to ${MOST_SAMPLES}.`,
    );
  }
  const fleets = new Fleets(enemyIn(view, call), random);
  const { rules, ships } = fleets.enemy;
  const samples: Placement[][] = [];

  fleets.draw(count, STIRS_FOR_A_SAMPLE, (hidden) => {
    const unplaced = fleets.squads.map((squad) => shuffled(squad.ships, random));
    const berths = new Map(hidden.map(({ squad, berth }) => [unplaced[squad].pop(), berth]));
    samples.push(
      ships.map((ship): Placement => {
        const berth = berths.get(ship) ?? 0;
        const from = formatCell(
          rules,
          ship.cells?.[0] ?? fleets.survey.coordinateOf(firstOf(berth)),
        );
        const orientation = ship.length > 1 && isUpright(berth) ? 'vertical' : 'horizontal';
        return {
          ship: ship.name,
          from,
          orientation: ship.cells ? orientationOf(ship.cells) : orientation,
        };
      }),
    );
  });
  return shuffled(samples, random);
}
