import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { throughBareChart } from './bareChart.js';
import { setUpGame, throughBoard, throughBoardgameIo, throughGame } from './contenders.js';
import { generateMatches } from './matches.js';
import { race } from './race.js';
import { report } from './report.js';
import { whatIf } from './whatIf.js';

const LIVE_MATCHES = 2000;

function kilobytesPerMatch(match) {
  const heap = () => {
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const before = heap();
  const games = Array.from({ length: LIVE_MATCHES }, () => setUpGame(match));
  return (heap() - before) / games.length / 1000;
}

export async function run() {
  const small = generateMatches('classic', 50);
  // In a heap of its own: beside a busy chart, V8 can take all boards for long-lived, and is slow to make them.
  const worker = new Worker(new URL('rules.worker.js', import.meta.url), {
    workerData: small,
    execArgv: [],
  });
  const [[ratio]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  report('Board.fire ÷ boardgame.io', ratio, { atLeast: 500 });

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
  await whatIf(small[0]);
}
