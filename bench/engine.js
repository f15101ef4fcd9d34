import assert from 'node:assert/strict';
import { createRandom, shuffled } from '../dist/src/domain/random.js';
import { throughBareChart } from './bareChart.js';
import { setUpGame, throughBoard, throughBoardgameIo, throughGame } from './contenders.js';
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

/** Runs the contenders in turn, prints their rates, and gives a way to compare any two. */
function race(title, contenders) {
  // The order is shuffled, since each contender has to collect the garbage of the one before.
  const random = createRandom(ROUNDS);
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () =>
    Object.fromEntries(
      shuffled(Object.entries(contenders), random).map(([name, work]) => [
        name,
        shotsPerSecond(...work),
      ]),
    ),
  ).slice(WARM_UP_ROUNDS);

  console.log(`${title}: shots a second, median of ${ROUNDS} interleaved rounds`);
  for (const name of Object.keys(contenders)) {
    const rate = Math.round(median(rounds.map((round) => round[name])));
    console.log(`  ${name.padEnd(40)}${rate.toLocaleString('en').padStart(13)}`);
  }
  return (a, b) => median(rounds.map((round) => round[a] / round[b]));
}

export function run() {
  const small = generateMatches('classic', 50);
  // First, since once a chart has run, V8 takes the boards for long-lived and is slow to make them.
  const pure = race('The rules alone', {
    'boardgame.io': [throughBoardgameIo, small],
    'Board.fire': [throughBoard, small],
  });
  report('Board.fire ÷ boardgame.io', pure('Board.fire', 'boardgame.io'), { atLeast: 500 });

  const speed = race('\nClassic matches', {
    'boardgame.io': [throughBoardgameIo, small],
    Game: [throughGame, small],
    'bare chart': [throughBareChart, small],
  });
  report('Game ÷ boardgame.io', speed('Game', 'boardgame.io'), { atLeast: 9 });
  report('Game ÷ bare chart', speed('Game', 'bare chart'), { atLeast: 0.7 });
  report('kB for a match just set up', kilobytesPerMatch(small[0]), { atMost: 40 });

  const large = generateMatches({ rows: 100, columns: 100 }, 2);
  const scaling = race('\nBoard size', {
    Game: [throughGame, small],
    'Game, 100×100': [throughGame, large],
    'Board.fire': [throughBoard, small],
    'Board.fire, 100×100': [throughBoard, large],
  });
  for (const name of ['Game', 'Board.fire']) {
    report(`${name}: cost on 100×100 ÷ 10×10`, scaling(name, `${name}, 100×100`), { atMost: 1.5 });
  }
}
