import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Game } from '../dist/src/index.js';
import { chooseFleet, chooseVolley } from '../dist/src/index.opponent.js';
import { report } from './report.js';

const MATCHES = 20;

/** A seeded match of `hard`, as the first player, against a level. */
function play(rules, level, seed) {
  const game = new Game({ rules, first: seed % 2 ? 'p1' : 'p2' });
  const seeds = { p1: 2 * seed, p2: 2 * seed + 1 };
  for (const player of ['p1', 'p2'])
    game.placeFleet(player, chooseFleet(rules, { seed: -1 - seeds[player] }));
  for (let turn = game.turn; turn; turn = game.turn) {
    const options = { level: turn === 'p1' ? 'hard' : level, seed: seeds[turn] };
    game.fireVolley(turn, chooseVolley(game.view(turn), options));
  }
  return game;
}

function verdictOf(game) {
  const folder = mkdtempSync(join(tmpdir(), 'battleship-bench-'));
  const file = join(folder, 'match.json');
  writeFileSync(file, game.save());
  const review = execFileSync(process.execPath, ['dist/cli/main.js', 'review', file, '--json']);
  rmSync(folder, { recursive: true });
  return JSON.parse(review).decidedBy;
}

function shareOfAim(rules, level) {
  const verdicts = Array.from({ length: MATCHES }, (_, seed) => play(rules, level, seed))
    .filter(({ winner }) => level === 'hard' || winner === 'p1')
    .map(verdictOf);
  return verdicts.filter((each) => each === 'aim').length / verdicts.length;
}

export function run() {
  console.log(`The share of verdicts that are aim, in ${MATCHES} matches each`);
  for (const rules of ['classic', 'duel', 'russian', 'volley']) {
    report(`${rules}: hard beats easy`, shareOfAim(rules, 'easy'), { atLeast: 0.9 });
    report(`${rules}: hard against hard`, shareOfAim(rules, 'hard'), { atMost: 0.1 });
  }
}
