import { ask, type Asker } from '../connection/http.js';
import { INCOMPLETE_LINK, parseLink, type Link } from '../connection/link.js';
import { errorOf, ProblemError } from '../connection/problem.js';
import type { Reply } from '../connection/request.chart.js';
import { changed } from '../connection/seatChange.js';
import { quote } from '../domain/input.js';
import type { AnyRefusal } from '../referee/refusal.js';
import { isSeatFree, type ServerState } from '../referee/report.js';
import type { Address, Seat } from '../storage/address.js';
import { identityOf, presentOf, type Entry, type RemoteEntry } from '../storage/entry.js';
import { idOf } from '../storage/identity.js';
import { seriesAt, withState } from '../storage/remoteEntry.js';
import { onlineSeries } from '../storage/seriesId.js';
import { randomKey, type Store } from '../storage/store.js';
import type { MatchOptions, Source } from './context.js';

// Beginning a match on a server, and opening a link to one.

/** The entry that a source has led to, how it is to be seen, and anything that the player should know of it. */
export type ResolvedSource = {
  readonly entry: Entry;
  readonly isWatching?: boolean;
  readonly remark?: string;
};

type Access = Pick<RemoteEntry, 'seat' | 'invitation' | 'joinKey'>;
type StateReply = ServerState & Pick<Link, 'invitation'>;

const ADVICE: Partial<Record<AnyRefusal['code'], string>> = {
  'no-such-match':
    'This server has no such match. Ask whoever sent the link to check it, or to invite you to a new match.',
  'bad-invitation':
    'That is not the invitation to this match. Ask whoever invited you to send the link again.',
  'bad-token': 'This link is to no seat in that match. Copy it again from your other device.',
};
const HAS_SEAT = 'This link only watches, and shows no fleet. To play, go to Matches.';
const OVER = 'This match is already over, so you are seeing how it ended.';
const TAKEN =
  'Someone else has taken the seat, so you are watching. If that was you, continue from the device on which you joined.';

/** Begins a match on a server, in its first seat. */
export async function create(
  server: string,
  { rules, names, computer }: MatchOptions,
  asker: Asker,
): Promise<RemoteEntry> {
  const call = { server, body: { rules, name: names?.p1, computer }, key: randomKey() };
  const made = accepted(await ask<Seat & { id: string; invitation?: string }>(call, asker));
  const { id, invitation, player, token } = made.value;
  const address = { server: made.server, id, seat: { player, token } };
  const state = accepted(await ask<ServerState>(address, asker)).value;
  return withState(
    { kind: 'remote', series: onlineSeries(address), ...address, invitation },
    state,
  );
}

/** Keeps a seat that has come in a file, unless this device has it already. */
export function keepSeat(store: Store, entry: RemoteEntry): RemoteEntry {
  const series = seriesAt(store.list(), entry);
  const kept = presentOf(store.list(), series);
  if (kept?.seat) return kept;
  const { summary, version, record } = kept ?? entry;
  const seated = { ...entry, series, summary, version, record };
  store.follow(seated);
  return seated;
}

/** Does what a link is for: it returns to a seat, offers or takes the free one, or watches. */
export async function openLink(
  store: Store,
  source: Omit<Extract<Source, { from: 'link' }>, 'from'>,
  asker: Asker,
): Promise<ResolvedSource> {
  const link = parseLink(source.link);
  if (!link) throw new ProblemError('bad-link', `${quote(source.link)} is not a link to a match.`);
  if (link === 'incomplete') throw new ProblemError('bad-link', INCOMPLETE_LINK);
  const { id, invitation, token } = link;

  const keptAt = (address: Address): RemoteEntry | undefined =>
    presentOf(store.list(), seriesAt(store.list(), address));
  const own = store
    .list()
    .map(({ entry }) => entry)
    .filter((entry) => entry.kind === 'remote')
    .filter((entry) => entry.server === link.server && entry.id === id)
    .find(({ seat }) => seat && (token ? token === seat.token : invitation));
  if (own) return { entry: own };

  const { version: known = 0 } = keptAt(link) ?? {};
  const { server, value: state } = await look(link, asker);
  const keep = (access: Access): RemoteEntry => {
    const address = { server, id, seat: access.seat };
    const series = seriesAt(store.list(), address);
    const kept = presentOf(store.list(), series);
    const isSetback = state.version < known;
    const entry = kept
      ? changed({ ...kept, ...access }, { type: 'KEEP_STATE', state, isSetback })
      : withState({ kind: 'remote', series, server, id, ...access }, state);
    store.follow(entry);
    return entry;
  };
  const player = state.view.viewer;
  if (token && player) {
    return { entry: keep({ seat: { player, token }, invitation: state.invitation }) };
  }
  if (!invitation) {
    const entry = keep({});
    return { entry, isWatching: true, remark: entry.seat && HAS_SEAT };
  }

  // The key is kept first, so that a seat whose answer is lost can still be recovered.
  const before = keptAt({ server, id });
  const joinKey = before?.joinKey ?? randomKey();
  const offer = keep({ invitation, joinKey });
  if (isSeatFree(state) && !source.guest) return { entry: offer };

  // Even if the seat is taken, it may be by an earlier request from here whose answer was lost.
  const body = { invitation, name: source.guest?.name };
  const reply = await ask<Seat>({ server, id, route: 'join', body, key: joinKey }, asker);
  const spent = { invitation: undefined, joinKey: undefined };
  if (reply.ok) return { entry: keep({ ...spent, seat: reply.value }) };
  if (reply.error.code === 'bad-invitation') {
    if (before) keep({ invitation: before.invitation });
    else store.remove?.(idOf(identityOf(offer)));
  }
  if (!['seat-taken', 'wrong-phase'].includes(reply.error.code)) throw withAdvice(reply.error);

  // The screen itself tells of an invitation that was withdrawn.
  const remark = state.view.winner ? OVER : TAKEN;
  return { entry: keep(spent), remark: reply.error.code === 'seat-taken' ? remark : undefined };
}

/** Asks how a match stands. No token goes out until it is known whether the server has an https address. */
async function look(
  { server, id, token }: Link,
  asker: Asker,
): Promise<Reply<StateReply> & { ok: true }> {
  const watched = accepted(await ask<StateReply>({ server, id }, asker));
  if (!token) return watched;
  return accepted(await ask<StateReply>({ server: watched.server, id, seat: { token } }, asker));
}

function accepted<T>(reply: Reply<T>): Reply<T> & { ok: true } {
  if (!reply.ok) throw withAdvice(reply.error);
  return reply;
}

function withAdvice(refusal: AnyRefusal): Error {
  return errorOf({ ...refusal, message: ADVICE[refusal.code] ?? refusal.message });
}
