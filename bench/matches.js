import { Board, Coordinate, Game, Rules } from '../dist/src/index.js';
import { createRandom, shuffled } from '../dist/src/domain/random.js';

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
      const shot = { by: game.turn, at: plans[game.turn].pop() };
      game.fire(shot.by, shot.at);
      shots.push(shot);
    }
    // A copy lies in memory in playing order, so reading it costs the same on any board.
    return { rules, fleets, shots: JSON.parse(JSON.stringify(shots)), winner: game.winner };
  });
}
