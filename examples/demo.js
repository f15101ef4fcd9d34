import { Coordinate, Game } from 'battleship-engine';

const names = { p1: 'Ada', p2: 'Bo' };
const game = new Game({ rules: { rows: 4, columns: 4, fleet: [3, 2] }, names });

game.subscribe((event) => {
  if (event.type !== 'fired') return;
  const { by, at, outcome, ship } = event.shot;
  const result = ship ? `${outcome}, the ${ship}` : outcome;
  console.log(`${names[by]} fires at ${Coordinate.format(at)}: ${result}`);
});

game.place('p1', { ship: 'Cruiser', from: 'A1', orientation: 'horizontal' });
game.place('p1', { ship: 'Destroyer', from: 'C4', to: 'D4' });
game.placeRandomly('p2', { seed: 2 });

const refused = game.fire('p1', 'K3');
if (!refused.ok) console.log(`Refused (${refused.error.code}): ${refused.error.message}`);

while (game.turn) game.fire(game.turn, game.targets()[0]);

console.log(`${names[game.winner]} wins after ${game.shots.length} shots.`);
