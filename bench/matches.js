import { createRandom, shuffled } from '../dist/src/domain/random.js';
import { Board, Coordinate, Game, Rules } from '../dist/src/index.js';

/** The id of the ship actor that a shot struck, which the bare chart has no rules to find. */
function shipIdAt(game, by, { row, column }) {
  const owner = by === 'p1' ? 'p2' : 'p1';
  const index = game.snapshot.context.boards[owner].fleet.ships.findIndex(({ cells }) =>
    cells.some((cell) => cell.row === row && cell.column === column),
  );
  return index < 0 ? null : `${owner}-ship-${index}`;
}

/** Whole matches of random shots, as `{ rules, fleets, shots, winner }`, to be played back. */
export function generateMatches(input, count) {
  const rules = Rules.create(input).value;
  const random = createRandom(count);
  const layout = () =>
    Board.placements(Board.placeRandomly(Board.create(rules), random(2 ** 32)).value).map(
      (placement) => ({ ...placement, from: Coordinate.parse(placement.from).value }),
    );

  return Array.from({ length: count }, () => {
    const fleets = { p1: layout(), p2: layout() };
    const game = new Game({ rules });
    game.placeFleet('p1', fleets.p1);
    game.placeFleet('p2', fleets.p2);
    const plans = { p1: shuffled(game.targets(), random), p2: shuffled(game.targets(), random) };
    const shots = [];
    while (game.turn) {
      const { by, at } = game.fire(game.turn, plans[game.turn].pop()).value;
      shots.push({ by, at, shipId: shipIdAt(game, by, at), isLast: game.phase === 'won' });
    }
    // A copy lies in memory in playing order, so reading it costs the same on any board.
    return { rules, fleets, shots: JSON.parse(JSON.stringify(shots)), winner: game.winner };
  });
}

/** Rules under which `expert` thinks longest. */
export const LARGE = {
  rows: 26,
  columns: 26,
  fleet: Array.from({ length: 60 }, (_, ship) => 2 + (ship % 4)),
  turn: 'volley',
  sinking: 'silent',
};
