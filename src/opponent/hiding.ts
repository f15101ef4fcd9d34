import { Board, moveShipTo } from '../domain/board.js';
import { ORIENTATIONS } from '../domain/geometry.js';
import { draw, type Random } from '../domain/random.js';
import { sum } from './heat.js';

const ROUNDS_OF_FITTING = 40;
const MOVES_PER_SHIP = 12;

/**
 * Moves the ships of a random layout about until every cell is about as likely as any other to hold
 * one. Each ship in turn is offered a position that favours the ends of its lane, and takes it if it fits.
 */
export function spreadEvenly(board: Board, random: Random): Board {
  const { rows, columns, fleet } = board.rules;
  const lengths = fleet.map(({ length }) => length);
  const horizontal = evenStarts(columns, lengths);
  const starts = {
    horizontal,
    vertical: rows === columns ? horizontal : evenStarts(rows, lengths),
  };

  let spread = board;
  for (let move = 0; move < MOVES_PER_SHIP * fleet.length; move++) {
    const ship = move % fleet.length;
    const orientation = ORIENTATIONS[random(2)];
    const start = draw(starts[orientation][ship], random);
    const from =
      orientation === 'horizontal'
        ? { row: random(rows), column: start }
        : { row: start, column: random(columns) };
    const moved = moveShipTo(spread, { ship: fleet[ship].name, from, orientation });
    if (moved.ok) spread = moved.value;
  }
  return spread;
}

/**
 * For each ship, its chance of starting at each place in a lane, such that the fleet as a whole covers
 * the lane evenly. A place that is covered too seldom gains appeal, round by round. Of all the chances
 * that cover evenly, this tends to the least predictable.
 */
function evenStarts(size: number, lengths: readonly number[]): number[][] {
  const appeal = new Array<number>(size).fill(0);
  const chancesOf = (length: number): number[] => {
    const scores: number[] = [];
    for (let start = 0; start + length <= size; start++) {
      let score = 0;
      for (let place = start; place < start + length; place++) score += appeal[place];
      scores.push(score);
    }
    const top = Math.max(...scores);
    const weights = scores.map((score) => Math.exp(score - top));
    const total = sum(weights);
    return weights.map((weight) => weight / total);
  };

  const fitting = lengths.filter((length) => length <= size);
  for (let round = 0; round < ROUNDS_OF_FITTING && fitting.length > 0; round++) {
    const cover = new Array<number>(size).fill(0);
    for (const length of fitting) {
      chancesOf(length).forEach((chance, start) => {
        for (let place = start; place < start + length; place++) cover[place] += chance;
      });
    }
    // A ship feels the appeal of all its cells, so a longer fleet takes smaller steps.
    const [even, step] = [sum(fitting) / size, 2 / Math.max(2, ...fitting)];
    cover.forEach((covered, place) => (appeal[place] += step * Math.log(even / covered)));
  }
  return lengths.map(chancesOf);
}
