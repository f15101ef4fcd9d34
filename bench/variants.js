import { Game } from '../dist/src/index.js';
import { chooseFleet, chooseVolley } from '../dist/src/index.opponent.js';
import { LARGE } from './matches.js';
import { report } from './report.js';

const ROUNDS = 500;
const FIRST_LAYOUT = 1_000_000_000;

const RULES = {
  'volley, named hits': { turn: 'volley', hits: 'named' },
  volley: { turn: 'volley' },
  'silent sinking': { sinking: 'silent' },
  'volley, silent sinking': { turn: 'volley', sinking: 'silent' },
};

const built = (level) => (view, seed) => chooseVolley(view, { level, seed });

/** Fires at water for as long as there is any, so that the other side keeps its whole volley. */
function harmless(view, _, game) {
  const ships = game.view('p1').players.p1.ships.flatMap(({ cells }) => cells);
  const isShip = (at) => ships.some(({ row, column }) => row === at.row && column === at.column);
  return game
    .targets()
    .toSorted((a, b) => isShip(a) - isShip(b))
    .slice(0, view.shotsLeft ?? 1);
}

function play(rules, strategies, seed) {
  const game = new Game({ rules });
  for (const player of ['p1', 'p2'])
    game.placeFleet(player, chooseFleet(rules, { seed: player === 'p2' ? seed : -seed }));
  let turns = 0;
  while (game.turn) {
    if (game.turn === 'p1') turns++;
    const fired = game.fireVolley(
      game.turn,
      strategies[game.turn](game.view(game.turn), seed, game),
    );
    if (!fired.ok) throw new Error(fired.error.message);
  }
  return {
    turns,
    shots: game.shots.filter(({ by }) => by === 'p1').length,
  };
}

function reportMeans(label, rules, level) {
  const results = Array.from({ length: ROUNDS }, (_, round) =>
    play(rules, { p1: built(level), p2: harmless }, FIRST_LAYOUT + round),
  );
  const meanOf = (key) => results.reduce((sum, result) => sum + result[key], 0) / ROUNDS;
  const mean = meanOf('turns');
  const variance = results.reduce((sum, { turns }) => sum + (turns - mean) ** 2, 0) / (ROUNDS - 1);
  const note = `(± ${Math.sqrt(variance / ROUNDS).toFixed(2)}, ${meanOf('shots').toFixed(1)} shots)`;
  report(`${label}: ${level}, turns`, mean, {}, note);
}

function reportSlowestTurn() {
  let slowest = 0;
  const timed = (view, seed) => {
    const start = performance.now();
    const volley = built('expert')(view, seed);
    slowest = Math.max(slowest, performance.now() - start);
    return volley;
  };
  for (const seed of [1, 2, 3]) play(LARGE, { p1: timed, p2: timed }, seed);
  report('26×26, 60 ships: expert, s a turn at most', slowest / 1000, { atMost: 0.3 });
}

export function run() {
  console.log(`Volleys and silent sinking, over ${ROUNDS} uniform layouts`);
  for (const [name, rules] of Object.entries(RULES)) {
    for (const level of ['medium', 'hard', 'expert']) reportMeans(name, rules, level);
  }
  reportSlowestTurn();
}
