import { createRandom, draw } from '../dist/src/domain/random.js';
import { POSITIONS } from './hiding.js';

// In how many of 56,837 classic games a person had a ship on each cell. The games were collected by
// C. Liam Brown: cliambrown/battleship-data at 3cb5352, under the MIT licence.
const GAMES = 56_837;
const COUNTS = [
  [10453, 10131, 11060, 10933, 11088, 10739, 10645, 10790, 10106, 9787],
  [10350, 9444, 9637, 9785, 9651, 9679, 9664, 9586, 9528, 10792],
  [11459, 9667, 8917, 8665, 8443, 8426, 8748, 9001, 9681, 11706],
  [11267, 9948, 8829, 8511, 8451, 8675, 8848, 8881, 9882, 11318],
  [11329, 10056, 8780, 8647, 8831, 9017, 8621, 8803, 9423, 11092],
  [10901, 10066, 8767, 8680, 8737, 8978, 8569, 8726, 9275, 10826],
  [10767, 9947, 8957, 8746, 8615, 8635, 8489, 8724, 9263, 10506],
  [10801, 9438, 8943, 8762, 8658, 8614, 8531, 8796, 9102, 10684],
  [9746, 9279, 9552, 9671, 9345, 9397, 9250, 9234, 8913, 10290],
  [9597, 10384, 11331, 10889, 10821, 10330, 10308, 10543, 10473, 10603],
].flat();

const FITTING = { rounds: 40, fleets: 20_000, step: 0.35 };

const cellsOf = ({ cells }) => cells.map(({ row, column }) => 10 * row + column);

/** Draws each ship in proportion to the product of its cells' weights, and starts over on an overlap. */
function drawerFor(weights) {
  const ships = POSITIONS.map((positions) =>
    positions.map((position) => cellsOf(position).reduce((all, cell) => all * weights[cell], 1)),
  );
  return (random) => {
    for (;;) {
      const fleet = ships.map((chances, ship) => POSITIONS[ship][draw(chances, random)]);
      const cells = fleet.flatMap(cellsOf);
      if (new Set(cells).size === cells.length) return { fleet, cells };
    }
  };
}

/** A way to hide the classic fleet that fills each cell as often as people did, and how far off its worst cell is. */
export function fitToPeople() {
  const random = createRandom(GAMES);
  const sharesOf = (drawer, fleets) => {
    const shares = COUNTS.map(() => 0);
    for (let drawn = 0; drawn < fleets; drawn++) {
      for (const cell of drawer(random).cells) shares[cell] += 1 / fleets;
    }
    return shares;
  };

  let weights = COUNTS.map(() => 1);
  for (let round = 0; round < FITTING.rounds; round++) {
    const shares = sharesOf(drawerFor(weights), FITTING.fleets);
    weights = weights.map(
      (weight, cell) => weight * (COUNTS[cell] / GAMES / shares[cell]) ** FITTING.step,
    );
  }
  const drawer = drawerFor(weights);
  const gaps = sharesOf(drawer, 10 * FITTING.fleets).map((share, cell) =>
    Math.abs(share - COUNTS[cell] / GAMES),
  );
  return {
    hide: (seed) => drawer(createRandom(seed)).fleet.map(({ placement }) => placement),
    gap: Math.max(...gaps),
  };
}
