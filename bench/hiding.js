import { createRandom } from '../dist/src/domain/random.js';
import { Board, Coordinate, presets } from '../dist/src/index.js';

// Ways to hide the classic fleet. Each is a function from a seed to a list of placements.

const { fleet } = presets.classic;
const gap = (index) => Math.min(index, 9 - index);
const isOnBorder = ({ row, column }) => gap(row) === 0 || gap(column) === 0;
const isInCorner = ({ row, column }) => gap(row) < 2 && gap(column) < 2;

/** For each ship, every placement of it, with its cells. */
export const POSITIONS = fleet.map(({ name, length }) =>
  Array.from({ length: 200 }, (_, index) => {
    const [row, column, isUpright] = [index % 10, Math.floor(index / 10) % 10, index >= 100];
    const cells = Array.from({ length }, (_, step) =>
      isUpright ? { row: row + step, column } : { row, column: column + step },
    );
    const orientation = isUpright ? 'vertical' : 'horizontal';
    return { cells, placement: { ship: name, from: Coordinate.format(cells[0]), orientation } };
  }).filter(({ cells }) => cells.every((at) => at.row < 10 && at.column < 10)),
);

function isLegal(placements) {
  const place = (board, placement) => board && Board.place(board, placement).value;
  return placements.reduce(place, Board.create(presets.classic)) !== undefined;
}

/** Uniformly among the layouts in which every ship's cells pass a test. */
function everyShip(passes) {
  const choices = POSITIONS.map((positions) => positions.filter(({ cells }) => passes(cells)));
  return (seed) => {
    const random = createRandom(seed);
    for (;;) {
      const placements = choices.map((positions) => positions[random(positions.length)].placement);
      if (isLegal(placements)) return placements;
    }
  };
}

export const onBorder = everyShip((cells) => cells.every(isOnBorder));
export const touchingBorder = everyShip((cells) => cells.some(isOnBorder));
export const inCorners = everyShip((cells) => cells.some(isInCorner));
export const cornerTrick = () =>
  'A1 A5,A7 A10,J1 J3,E10 G10,J9 J10'.split(',').map((ends, index) => {
    const [from, to] = ends.split(' ');
    return { ship: fleet[index].name, from, to };
  });

/** Climbs from random layouts, moving a ship at a time, to the layout with the highest score. */
export function worstLayout(scoreOf, { climbs, steps }) {
  const random = createRandom(climbs, steps);
  const peaks = Array.from({ length: climbs }, (_, climb) => {
    let layout = everyShip(() => true)(climb);
    let score = scoreOf(layout);
    for (let step = 0; step < steps; step++) {
      const ship = random(fleet.length);
      const next = layout.with(ship, POSITIONS[ship][random(POSITIONS[ship].length)].placement);
      const nextScore = isLegal(next) ? scoreOf(next) : 0;
      if (nextScore > score) [layout, score] = [next, nextScore];
    }
    return { layout, score };
  });
  return peaks.reduce((best, peak) => (peak.score > best.score ? peak : best)).layout;
}
