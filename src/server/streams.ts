import type { ServerResponse } from 'node:http';
import { perPlayer, type PlayerId } from '../domain/player.js';
import { matchesPlayed } from '../referee/score.js';
import { COMPUTER } from '../referee/seats.js';
import { LIMITS, HttpError } from './limits.js';
import { SavedSeries } from './savedSeries.js';

/** An open stream of states, for a seat or a spectator. */
type Watcher = {
  readonly viewer: PlayerId | null;
  readonly response: ServerResponse;
  /** How many shots it has been sent, and of which match in the series. */
  sent: { readonly shots: number; readonly played: number };
  isBehind: boolean;
};

/** A match as it is on disk, which is all that anyone is told, and those who follow it. */
export type Broadcast = {
  readonly saved: SavedSeries;
  readonly watchers: Set<Watcher>;
  /** The players whose brief stream has ended, and who count as connected until the next is overdue. */
  readonly awaited: Map<PlayerId, NodeJS.Timeout>;
};

/** Who asks for a stream. One that lasts only so many `seconds` shows, when it is renewed, that they are there. */
type Follower = Pick<Watcher, 'viewer'> & { readonly address: string; readonly seconds?: number };

const HEARTBEAT_MS = 10_000;
/** A proxy that buffers would hold so short a line back, so a reader who gets this one can trust the stream. */
const FIRST_HEARTBEAT_MS = 50;
const LONGEST_BRIEF_STREAM_SECONDS = 3600;
/** How long a player is awaited after a brief stream: one that ran out, or one that they hung up. */
const GRACE_MS = { ranOut: 15_000, hungUp: 3000 };

/** A match's `ServerState` as JSON. */
export function formatState(match: Broadcast, viewer: PlayerId | null, shotsBefore = 0): string {
  const { computer, ledger } = match.saved.series;
  const presence = perPlayer((player) => {
    if (isConnected(match, player) || (computer && player === COMPUTER)) return 'connected';
    return ledger.tokens[player] ? 'away' : 'invited';
  });
  return match.saved.format(viewer, presence, shotsBefore);
}

/** Offers watchers the latest state. Nothing piles up for a slow reader, who later skips to it. */
export function sendStates(match: Broadcast, watchers: Iterable<Watcher> = match.watchers): void {
  const { record, score } = match.saved.series;
  const sent = { shots: record.shots.length, played: matchesPlayed(score) };
  for (const watcher of watchers) {
    watcher.isBehind = watcher.response.writableNeedDrain;
    if (watcher.isBehind) continue;
    const shotsBefore = watcher.sent.played === sent.played ? watcher.sent.shots : 0;
    watcher.response.write(`data: ${formatState(match, watcher.viewer, shotsBefore)}\n\n`);
    watcher.sent = sent;
  }
}

/** The open streams of states. They write straight to Node's response, which shows a slow reader. */
export class Streams {
  readonly #open = new Set<ServerResponse>();
  /** Those of the open streams that are spectators', the oldest first. */
  readonly #spectators = new Set<ServerResponse>();
  readonly #spectatorsAt = new Map<string, number>();
  readonly #heartbeat = setInterval(() => {
    for (const response of this.#open) beat(response);
  }, HEARTBEAT_MS).unref();

  /** Cuts every stream off. */
  close(): void {
    clearInterval(this.#heartbeat);
    for (const response of this.#open) response.destroy();
  }

  /** Sends a viewer the match's state, now and after each change, until they hang up or their time is up. */
  follow(match: Broadcast, { viewer, address, seconds }: Follower, response: ServerResponse): void {
    if (response.closed) return;
    if (viewer) this.#makeRoomForSeat(match, viewer, seconds === 0);
    else this.#checkRoomForSpectator(address);
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      // These ask a proxy, and a middleware that compresses, not to hold states back.
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    });

    const watcher = { viewer, response, sent: { shots: 0, played: 0 }, isBehind: false };
    const wasConnected = isConnected(match, viewer);
    this.#open.add(response);
    match.watchers.add(watcher);
    if (!viewer) this.#countSpectator(response, address, 1);
    // The others hear of it only if it changes who is connected.
    sendStates(match, viewer && !wasConnected ? match.watchers : [watcher]);

    const firstBeat = setTimeout(beat, FIRST_HEARTBEAT_MS, response);
    let timer: NodeJS.Timeout | undefined;
    const close = (how: keyof typeof GRACE_MS): void => {
      if (!this.#open.delete(response)) return;
      clearTimeout(firstBeat);
      clearTimeout(timer);
      match.watchers.delete(watcher);
      response.end();
      if (!viewer) this.#countSpectator(response, address, -1);
      else if (seconds === undefined) tellIfAway(match, viewer);
      else awaitReturn(match, viewer, GRACE_MS[how]);
    };
    if (seconds !== undefined) {
      timer = setTimeout(close, 1000 * Math.min(seconds, LONGEST_BRIEF_STREAM_SECONDS), 'ranOut');
    }
    response.on('close', () => close('hungUp'));
    response.on('drain', () => {
      if (watcher.isBehind && this.#open.has(response)) sendStates(match, [watcher]);
    });
  }

  /** Seats come first: a spectator gives way, as does the oldest of a player's own. A poll takes up no room. */
  #makeRoomForSeat(match: Broadcast, viewer: PlayerId, isPoll: boolean): void {
    const own = [...match.watchers].filter((watcher) => watcher.viewer === viewer);
    const surplus = own.slice(0, 1 - LIMITS.streamsPerSeat);
    for (const { response } of surplus) response.destroy();
    if (isPoll || surplus.length > 0 || this.#open.size < LIMITS.streams) return;

    const oldest = this.#spectators.values().next();
    if (oldest.done) throw tooMany(`${LIMITS.streams} open streams`);
    this.#spectators.delete(oldest.value);
    oldest.value.destroy();
  }

  #checkRoomForSpectator(address: string): void {
    if (this.#open.size >= LIMITS.streams) throw tooMany(`${LIMITS.streams} open streams`);
    if ((this.#spectatorsAt.get(address) ?? 0) >= LIMITS.streamsPerAddress) {
      throw tooMany(`${LIMITS.streamsPerAddress} spectators' streams from one address`);
    }
  }

  #countSpectator(response: ServerResponse, address: string, change: 1 | -1): void {
    if (change > 0) this.#spectators.add(response);
    else this.#spectators.delete(response);
    const count = (this.#spectatorsAt.get(address) ?? 0) + change;
    if (count > 0) this.#spectatorsAt.set(address, count);
    else this.#spectatorsAt.delete(address);
  }
}

function beat(response: ServerResponse): void {
  if (!response.writableNeedDrain) response.write(':\n\n');
}

function tooMany(limit: string): HttpError {
  return new HttpError(429, 'too-many', `The limit is ${limit}.`);
}

function awaitReturn(match: Broadcast, player: PlayerId, ms: number): void {
  const giveUp = (): void => {
    match.awaited.delete(player);
    tellIfAway(match, player);
  };
  clearTimeout(match.awaited.get(player));
  match.awaited.set(player, setTimeout(giveUp, ms).unref());
}

function tellIfAway(match: Broadcast, player: PlayerId): void {
  if (!isConnected(match, player)) sendStates(match);
}

function isConnected({ watchers, awaited }: Broadcast, player: PlayerId | null): boolean {
  for (const { viewer } of watchers) if (viewer === player) return true;
  return player !== null && awaited.has(player);
}
