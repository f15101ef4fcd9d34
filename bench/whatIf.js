import { compile } from '../scripts/examples.js';
import { Board } from '../dist/src/index.js';
import { sampleBoards } from '../dist/src/index.opponent.js';
import { setUpGame } from './contenders.js';
import { race } from './race.js';
import { report } from './report.js';

const FOLDER = 'reports/bench';
const SHOTS_BEFORE = 20;

/** The recipe's play-out through a `Game`, which must be set up again, and in which the other player fires too. */
function throughGame({ board, first, fleets, before, answers }) {
  const game = setUpGame({
    rules: board.rules,
    fleets: { p1: fleets.p1, p2: Board.placements(board) },
  });
  const rest = [...answers];
  const fire = (at) => {
    const fired = game.fire('p1', at);
    if (fired.ok) game.fire('p2', rest.pop());
    return fired;
  };
  before.forEach(fire);
  const stack = [...game.targets().toReversed(), first];
  let shots = 0;
  while (game.turn) {
    const { row, column } = stack.at(-1);
    const fired = fire(stack.pop());
    if (fired.ok) shots++;
    if (fired.value?.outcome !== 'hit') continue;
    for (const step of [-1, 1])
      stack.push({ row: row + step, column }, { row, column: column + step });
  }
  return shots;
}

/** Races the play-outs of the manual's recipe against the same through `Game`. Both must take as many shots. */
export async function whatIf({ rules, fleets, shots }) {
  compile([], FOLDER);
  const { playOut } = await import(`../${FOLDER}/built/examples/what-if.js`);
  const game = setUpGame({ rules, fleets });
  for (const { by, at } of shots.slice(0, 2 * SHOTS_BEFORE)) game.fire(by, at);
  const before = game.shots.filter(({ by }) => by === 'p1').map(({ at }) => at);
  // The other player leaves a ship's cell for last, and so never wins first.
  const [spared] = game.view('p1').players.p1.ships[0].cells;
  const cells = Board.targets(Board.create(rules));
  const answers = [
    spared,
    ...cells.filter(({ row, column }) => row !== spared.row || column !== spared.column),
  ];

  const cases = sampleBoards(game.view('p1'), { count: 50, seed: 1 }).map((board, index) => {
    const first = Board.targets(board)[index];
    const length = playOut(board, first);
    return { board, first, fleets, before, answers, winner: length, shots: { length } };
  });
  const speed = race('\nPlay-outs', {
    Board: [({ board, first }) => playOut(board, first), cases],
    Game: [throughGame, cases],
  });
  report('Play-outs on Board ÷ through Game', speed('Board', 'Game'), { atLeast: 20 });
}
