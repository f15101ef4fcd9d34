import assert from 'node:assert/strict';
import { createRandom, shuffled } from '../dist/src/domain/random.js';
import { median } from './report.js';

const ROUNDS = 45;
const WARM_UP_ROUNDS = 5;
const SLICE_MS = 100;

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

/** Runs the contenders in turn, prints their rates, and gives a way to compare any two. */
export function race(title, contenders) {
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
