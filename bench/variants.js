import { Game } from '../dist/src/index.js';
import { targetIn } from '../dist/src/opponent/enemy.js';
import { expert } from '../dist/src/opponent/expert.js';
import { hard } from '../dist/src/opponent/hard.js';
import { chooseFleet, chooseVolley } from '../dist/src/opponent/index.js';
import { Survey } from '../dist/src/opponent/survey.js';
import { report } from './report.js';

const ROUNDS = 500;
const FIRST_LAYOUT = 1_000_000_000;

const RULES = {
  'volley, named hits': { turn: 'volley', hits: 'named' },
  volley: { turn: 'volley' },
  'silent sinking': { sinking: 'silent' },
  'volley, silent sinking': { turn: 'volley', sinking: 'silent' },
};

/** The best single cells by a level's classic reckoning, which takes every hit for a ship afloat. */
function plain(level) {
  return (view, seed) => {
    const enemy = targetIn(view);
    const survey = new Survey({ ...enemy, mayBeSunk: false });
    return Array.from({ length: enemy.volley ?? 1 }, () => {
      const liked = { hard, expert }[level](survey, seed);
      const cell = liked[seed % liked.length] ?? survey.unfired[0];
      survey.unfired.splice(survey.unfired.indexOf(cell), 1);
      return survey.coordinateOf(cell);
    });
  };
}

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

function play(rules, strategies, seed, first) {
  const game = new Game({ rules, first });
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
    won: Number(game.winner === 'p1'),
  };
}

function measure(rules, p1, p2 = harmless) {
  const results = Array.from({ length: ROUNDS }, (_, round) =>
    play(rules, { p1, p2 }, FIRST_LAYOUT + round, p2 !== harmless && round % 2 ? 'p2' : 'p1'),
  );
  return (key) => {
    const mean = results.reduce((sum, result) => sum + result[key], 0) / ROUNDS;
    const variance =
      results.reduce((sum, result) => sum + (result[key] - mean) ** 2, 0) / (ROUNDS - 1);
    return { mean, text: `${mean.toFixed(2)} ± ${Math.sqrt(variance / ROUNDS).toFixed(2)}` };
  };
}

export function run() {
  console.log(`Volleys and silent sinking, over ${ROUNDS} uniform layouts`);
  for (const [name, rules] of Object.entries(RULES)) {
    for (const level of ['hard', 'expert']) {
      const [ours, theirs] = [built(level), plain(level)].map((strategy) =>
        measure(rules, strategy),
      );
      const wins = measure(rules, built(level), plain(level))('won').mean;
      const details = `turns ${ours('turns').text} against ${theirs('turns').text}, shots ${ours('shots').text} against ${theirs('shots').text}`;
      report(`${name}: ${level} beats plain, %`, 100 * wins, {}, `(${details})`);
    }
  }
}
