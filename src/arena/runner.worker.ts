import { GameRunner, type Pairing, type Settings } from './runner.js';

// A process of its own, not a thread: even if the arena is killed, this hears of it and stops the bots.

let runner: GameRunner | undefined;

process.on('message', (message: Settings | Pairing) => {
  if ('entrants' in message) runner = new GameRunner(message);
  // Without a callback, an arena that has gone would be an error.
  else void runner?.play(message).then((game) => process.send?.(game, () => undefined));
});
process.on('exit', () => runner?.close());
for (const end of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(end, () => process.exit());
