import { printable } from '../domain/input.js';
import { GameRunner, type GameResult } from './runner.js';
import type { Pairing, Settings } from './settings.js';

// A process of its own, not a thread: even if the arena is killed, this hears of it and stops the bots.

/** What a worker tells the arena: a game's result, or the process groups of its bots. */
export type News = GameResult | number[];

let runner: GameRunner | undefined;

// Without a callback, an arena that has gone would be an error.
const tell = (news: News): void => void process.send?.(news, () => undefined);

process.on('message', (message: Settings | Pairing) => {
  if ('entrants' in message) runner = new GameRunner(message, tell);
  else void runner?.play(message).then(tell);
});
process.on('disconnect', () => void Promise.resolve(runner?.finish()).then(() => process.exit()));
process.on('exit', () => runner?.kill());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
process.on('uncaughtException', ({ message }) => {
  console.error(printable(message));
  process.exit(1);
});
