import type { ServerResponse } from 'node:http';
import type { PlayerId } from '../domain/player.js';
import type { HostedMatch, Watcher } from './hostedMatch.js';
import { LIMITS, Problem } from './limits.js';

const HEARTBEAT_MS = 10_000;

/** The open streams of states. They write straight to Node's response, which shows a slow reader. */
export class Streams {
  readonly #open = new Set<ServerResponse>();
  readonly #spectatorsAt = new Map<string, number>();

  constructor() {
    setInterval(() => {
      for (const response of this.#open) if (!response.writableNeedDrain) response.write(':\n\n');
    }, HEARTBEAT_MS).unref();
  }

  /** Sends a viewer the match's state, now and after each change, until they hang up. */
  follow(
    match: HostedMatch,
    viewer: PlayerId | null,
    address: string,
    response: ServerResponse,
  ): void {
    if (response.closed) return;
    this.#makeRoom(match, viewer, address);
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      // Asks a proxy not to hold states back.
      'x-accel-buffering': 'no',
    });

    let isBehind = false;
    const watcher: Watcher = {
      viewer,
      shotsSent: 0,
      hasRoom: () => !(isBehind = response.writableNeedDrain),
      send: (state) => response.write(`data: ${state}\n\n`),
      close: () => response.destroy(),
    };
    response.on('drain', () => isBehind && match.catchUp(watcher));

    const setOpen = (isOpen: boolean): void => {
      if (isOpen) this.#open.add(response);
      else this.#open.delete(response);
      if (!viewer) this.#countSpectator(address, isOpen ? 1 : -1);
      match.setWatching(watcher, isOpen);
    };
    response.on('close', () => setOpen(false));
    setOpen(true);
  }

  /** A player is never kept out by dead connections of their own: the oldest gives way. */
  #makeRoom(match: HostedMatch, viewer: PlayerId | null, address: string): void {
    if (this.#open.size >= LIMITS.streams) {
      throw new Problem(429, 'too-many', `The limit is ${LIMITS.streams} open streams.`);
    }
    if (viewer) {
      const own = [...match.watchers].filter((watcher) => watcher.viewer === viewer);
      for (const oldest of own.slice(0, 1 - LIMITS.streamsPerSeat)) oldest.close();
    } else if ((this.#spectatorsAt.get(address) ?? 0) >= LIMITS.streamsPerAddress) {
      throw new Problem(
        429,
        'too-many',
        `The limit is ${LIMITS.streamsPerAddress} spectators' streams from one address.`,
      );
    }
  }

  #countSpectator(address: string, change: number): void {
    const count = (this.#spectatorsAt.get(address) ?? 0) + change;
    if (count > 0) this.#spectatorsAt.set(address, count);
    else this.#spectatorsAt.delete(address);
  }
}
