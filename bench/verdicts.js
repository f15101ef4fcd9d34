import { Game } from '../dist/src/index.js';
import { chooseFleet, chooseVolley } from '../dist/src/index.opponent.js';
import { reviewVolley, volleysOf } from '../dist/src/review/review.js';
import { verdictOn } from '../dist/src/review/verdict.js';
import { report } from './report.js';

const MATCHES = 20;

/** A seeded match of `hard` against a level, with its verdict. */
export function judged(rules, level, seed) {
  const game = new Game({ rules, first: seed % 2 ? 'p1' : 'p2' });
  const seeds = { p1: 2 * seed, p2: 2 * seed + 1 };
  for (const player of ['p1', 'p2'])
    game.placeFleet(player, chooseFleet(rules, { seed: -1 - seeds[player] }));
  for (let turn = game.turn; turn; turn = game.turn) {
    const options = { level: turn === 'p1' ? 'hard' : level, seed: seeds[turn] };
    game.fireVolley(turn, chooseVolley(game.view(turn), options));
  }
  const match = { view: game.view(), shots: game.shots };
  const volleys = volleysOf(match).map((volley) => reviewVolley(match, volley, 1));
  return { game, verdict: verdictOn(match.view, volleys) };
}

function shareOfAim(rules, level) {
  const verdicts = Array.from({ length: MATCHES }, (_, seed) => judged(rules, level, seed))
    .filter(({ game }) => level === 'hard' || game.winner === 'p1')
    .map(({ verdict }) => verdict.decidedBy);
  return verdicts.filter((each) => each === 'aim').length / verdicts.length;
}

export function run() {
  console.log(`The share of verdicts that are aim, in ${MATCHES} matches each`);
  for (const rules of ['classic', 'duel', 'russian', 'volley']) {
    report(`${rules}: hard beats easy`, shareOfAim(rules, 'easy'), { atLeast: 0.9 });
    report(`${rules}: hard against hard`, shareOfAim(rules, 'hard'), { atMost: 0.1 });
  }
}
