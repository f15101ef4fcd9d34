// Always fires at the likeliest cells: battleship arena hard "odds=node examples/arena-bot.js"
import { createInterface } from 'node:readline';
import { chooseFleet, oddsOf } from 'battleship-engine/opponent';

function moveFor(view) {
  if (view.phase === 'setup') return { type: 'placeFleet', placements: chooseFleet(view.rules) };

  const odds = oddsOf(view);
  const { cells } = view.players[view.viewer === 'p1' ? 'p2' : 'p1'];
  const targets = cells
    .flatMap((states, row) =>
      states.flatMap((state, column) => (state === 'unfired' ? { row, column } : [])),
    )
    .sort((a, b) => odds[b.row][b.column] - odds[a.row][a.column])
    .slice(0, view.rules.turn === 'volley' ? view.shotsLeft : 1);
  return { type: 'fireVolley', targets };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { view } = JSON.parse(line);
  if (view.phase !== 'won') console.log(JSON.stringify(moveFor(view)));
}
