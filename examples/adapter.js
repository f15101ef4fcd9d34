// A whole adapter: one person against the computer, a line at a time. Run: node examples/adapter.js
import { createInterface } from 'node:readline';
import { Game, Rules } from 'battleship-engine';
import { chooseFleet, chooseShot } from 'battleship-engine/opponent';

const SYMBOLS = { unfired: '.', miss: 'o', hit: 'X' };

const game = new Game({ rules: 'box', names: { p1: 'You', p2: 'Computer' } });
game.placeRandomly('p1');
game.placeFleet('p2', chooseFleet(game.rules, { level: 'expert' }));

// It draws from the player's own view, so it cannot show what that player may not see.
function draw({ rules, players }) {
  players.p2.cells.forEach((cells, row) => {
    const first = Rules.formatCell(rules, { row, column: 0 });
    console.log(first, cells.map((cell) => SYMBOLS[cell]).join(' '));
  });
  console.log('Fire at a cell, or resign.');
}

game.subscribe((event) => {
  const view = game.view('p1');
  if (event.type === 'fired') {
    const { by, at, outcome, ship = '' } = event.shot;
    console.log(`${view.players[by].name}: ${Rules.formatCell(view.rules, at)} ${outcome} ${ship}`);
  }
  // The engine says whose turn it is, and who has won.
  if (view.winner) console.log(`${view.players[view.winner].name} won.`);
  else if (view.turn === 'p2') game.fire('p2', chooseShot(game.view('p2'), { level: 'medium' }));
  else draw(view);
});

draw(game.view('p1'));
for await (const line of createInterface({ input: process.stdin })) {
  // What was typed goes to the engine unchecked, and a refusal comes with its reason.
  const result = line.trim() === 'resign' ? game.resign('p1') : game.fire('p1', line);
  if (!result.ok) console.log(result.error.message);
  if (game.winner) break;
}
process.stdin.destroy();
