import { createActor, fromCallback, fromPromise } from 'xstate';
import { connectionMachine, type Letter } from '../../machines/connection.js';
import type { LocalEntry, RemoteEntry } from '../../machines/sessionContext.js';
import type { Answer } from '../../machines/tableContext.js';
import { formatCell } from '../domain/coordinate.js';
import { placementsOf } from '../domain/placement.js';
import { perPlayer } from '../domain/player.js';
import { NO_SCORE, type State } from '../domain/report.js';
import { formatRecord } from '../game/record.js';
import { follow, postMove, randomKey } from '../client/http.js';
import type { Keeper, Line } from './localReferee.js';
import { summaryOf } from '../storage/entry.js';

const NOTHING_PLACED = { placements: [], deals: 0 };
const FOR_GOOD = ['bad-token', 'no-such-match'];

/** Referees a match on a server, until the returned function is called. The connection chart retries. */
export function refereeRemotely(
  keeper: Keeper<RemoteEntry>,
  { sendBack: say, receive }: Line,
): () => void {
  const address = keeper.match();
  const seats = perPlayer((player) => (player === address.seat?.player ? 'here' : 'elsewhere'));
  let latest: State | undefined;

  const hear = (state: State): void => {
    if (state.version !== latest?.version) keep(keeper, state);
    latest = state;
    say({ type: 'REPORT', report: { ...state, seats } });
  };

  const stream = fromCallback(({ sendBack: tell }) => {
    const listening = new AbortController();
    const onState = (state: State | undefined): void => {
      tell({ type: 'HEARD' });
      // An answer to a move can overtake the stream.
      if (state && state.version >= (latest?.version ?? 0)) hear(state);
    };
    follow(address, onState, listening.signal).then(
      (end) => tell({ type: !end.ok && FOR_GOOD.includes(end.error.code) ? 'GONE' : 'DROPPED' }),
      () => tell({ type: 'DROPPED' }),
    );
    return () => listening.abort();
  });

  const post = fromPromise<Answer, Letter>(async ({ input, signal }) => {
    const reply = await postMove(address, input.move, input.key, signal);
    if (!reply.ok) return { type: 'REFUSED', refusal: reply.error };
    if (reply.value.version > (latest?.version ?? 0)) hear(reply.value);
    return { type: 'ACCEPTED' };
  });

  const connection = createActor(connectionMachine.provide({ actors: { stream, post } }));
  connection.on('*', say);
  connection.start();
  const stopWaking = onWake(() => connection.send({ type: 'WAKE' }));

  receive((request) => {
    if (request.type === 'MOVE') {
      connection.send({ type: 'SEND', letter: { move: request.move, key: randomKey() } });
    } else if (request.type === 'KEEP_DRAFT') {
      keeper.tell({ type: 'CHANGED', match: { ...keeper.match(), draft: request.draft } });
    } else if (latest) {
      const { draft = NOTHING_PLACED } = keeper.match();
      say({ type: 'SHOWN', secrets: { view: latest.view, draft, seed: Math.random() } });
    }
  });
  return () => {
    stopWaking();
    connection.stop();
  };
}

/** Brings the device's own note of the match up to date, and sets a finished match aside. */
function keep(keeper: Keeper<RemoteEntry>, state: State): void {
  const before = keeper.match();
  const { phase, viewer, players } = state.view;
  const record = phase === 'won' ? recordOf(state) : undefined;
  const isPlacing = phase === 'setup' && viewer !== null && !players[viewer].ready;
  const finished: LocalEntry | undefined =
    before.record !== undefined && before.record !== record
      ? { kind: 'local', summary: before.summary, record: before.record, score: NO_SCORE }
      : undefined;
  const draft = isPlacing ? before.draft : undefined;
  const match = { ...before, summary: summaryOf(state), record, draft };
  keeper.tell({ type: 'CHANGED', match, finished });
}

/** The last view of a match shows both fleets, and so holds all of its record. */
function recordOf({ view, shots }: State): string {
  const { rules, players, resigned } = view;
  return formatRecord({
    rules,
    names: perPlayer((player) => players[player].name),
    first: shots.at(0)?.by ?? 'p1',
    fleets: perPlayer((player) => placementsOf(rules, players[player].ships)),
    shots: shots.map(({ at }) => formatCell(rules, at)),
    resigned,
  });
}

/** Calls back when a page comes into view or back on line, until the returned function is called. */
function onWake(wake: () => void): () => void {
  const listening = new AbortController();
  if (typeof document !== 'undefined') {
    const { signal } = listening;
    window.addEventListener('online', wake, { signal });
    document.addEventListener('visibilitychange', () => !document.hidden && wake(), { signal });
  }
  return () => listening.abort();
}
