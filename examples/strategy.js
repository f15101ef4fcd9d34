// Scores a strategy of your own beside the built-in ones: node examples/strategy.js [rounds]
import { chooseShot } from 'battleship-engine/opponent';
import { score } from './score.js';

/** Fires next to a hit if it can, and otherwise reads the board like a page. */
function mine(view) {
  const { cells } = view.players.p2;
  const open = cells.flatMap((states, row) =>
    states.flatMap((state, column) => (state === 'unfired' ? { row, column } : [])),
  );
  const isByHit = ({ row, column }) =>
    [
      cells[row - 1]?.[column],
      cells[row + 1]?.[column],
      cells[row][column - 1],
      cells[row][column + 1],
    ].includes('hit');
  return open.find(isByHit) ?? open[0];
}

const builtIn = (level) => (view, seed) => chooseShot(view, { level, seed });
const rounds = Number(process.argv[2] ?? 500);

for (const [name, strategy] of Object.entries({
  mine,
  medium: builtIn('medium'),
  hard: builtIn('hard'),
})) {
  const { mean, error } = score(strategy, rounds);
  console.log(`${name}: ${mean.toFixed(1)} ± ${error.toFixed(1)} shots`);
}
