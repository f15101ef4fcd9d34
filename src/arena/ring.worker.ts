import { Ring, type Bout, type Terms } from './bout.js';

// A process of its own, not a thread: even if the arena is killed, this hears of it and stops the bots.

let ring: Ring | undefined;

process.on('message', (message: Terms | Bout) => {
  if ('entrants' in message) ring = new Ring(message);
  // Without a callback, an arena that has gone would be an error.
  else void ring?.play(message).then((game) => process.send?.(game, () => undefined));
});
process.on('exit', () => ring?.close());
for (const end of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(end, () => process.exit());
