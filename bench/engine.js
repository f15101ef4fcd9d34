import assert from 'node:assert/strict';
import { setUpGame, throughBoard, throughGame } from './contenders.js';
import { throughBoardgameIo, throughEmptyMachine } from './contenders.js';
import { generateMatches } from './matches.js';
import { median, report } from './report.js';

const ROUNDS = 45;
const WARM_UP_ROUNDS = 5;
const SLICE_MS = 100;
const LIVE_MATCHES = 2000;

function shotsPerSecond(play, matches) {
  const start = performance.now();
  let shots = 0;
  for (let played = 0; performance.now() - start < SLICE_MS; played++) {
    const match = matches[played % matches.length];
    assert.equal(play(match), match.winner);
    shots += match.shots.length;
  }
  return (shots * 1000) / (performance.now() - start);
}

function kilobytesPerMatch(match) {
  const heap = () => {
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const before = heap();
  const games = Array.from({ length: LIVE_MATCHES }, () => setUpGame(match));
  return (heap() - before) / games.length / 1000;
}

export function run() {
  const small = generateMatches('classic', 50);
  const large = generateMatches({ rows: 100, columns: 100 }, 2);
  const contenders = {
    'boardgame.io': [throughBoardgameIo, small],
    'empty machine': [throughEmptyMachine, small],
    Game: [throughGame, small],
    'Game, 100×100': [throughGame, large],
    'Board.fire': [throughBoard, small],
    'Board.fire, 100×100': [throughBoard, large],
  };
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () =>
    Object.fromEntries(
      Object.entries(contenders).map(([name, work]) => [name, shotsPerSecond(...work)]),
    ),
  ).slice(WARM_UP_ROUNDS);

  console.log(`Shots a second, median of ${ROUNDS} interleaved rounds`);
  for (const name of Object.keys(contenders)) {
    const rate = Math.round(median(rounds.map((round) => round[name])));
    console.log(`  ${name.padEnd(40)}${rate.toLocaleString('en').padStart(13)}`);
  }
  const ratio = (a, b) => median(rounds.map((round) => round[a] / round[b]));
  report('Game ÷ boardgame.io', ratio('Game', 'boardgame.io'), { atLeast: 10 });
  report('Game ÷ empty machine', ratio('Game', 'empty machine'), { atLeast: 0.4 });
  report('Board.fire ÷ boardgame.io', ratio('Board.fire', 'boardgame.io'), { atLeast: 500 });
  for (const name of ['Game', 'Board.fire']) {
    report(`${name}: cost on 100×100 ÷ 10×10`, ratio(name, `${name}, 100×100`), { atMost: 1.5 });
  }
  report('kB for a classic match just set up', kilobytesPerMatch(small[0]), { atMost: 40 });
}
