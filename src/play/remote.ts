import type { Seat } from '../../machines/play/address.js';
import { isOffer, isWatched, summaryOf, type RemoteEntry } from '../../machines/play/entry.js';
import { isSeatFree, type AnyRefusal, type State } from '../../machines/play/report.js';
import type { Reply } from '../../machines/play/request.js';
import type { Found, MatchOptions, Source } from '../../machines/play/sessionContext.js';
import { quote } from '../domain/input.js';
import { remoteEntry } from '../storage/entry.js';
import { randomKey, type Store } from '../storage/store.js';
import { ask, errorOf, Failure, type Asker } from './http.js';
import { parseLink, type Link } from './link.js';

// Beginning a match on a server, and opening a link to one.

type Access = Pick<RemoteEntry, 'seat' | 'invitation' | 'joinKey'>;
type Seen = State & Pick<Link, 'invitation'>;

const INCOMPLETE =
  'This link is incomplete: its end is missing. Copy the whole of it, or ask for it to be sent again.';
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
const STILL_FREE =
  'A seat is still free, but this link is only for watching. To play, ask for the whole invitation.';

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
  const summary = summaryOf(accepted(await ask<State>(address, asker)).value);
  return { kind: 'remote', ...address, invitation, summary };
}

/**
 * Does what a link is for: it returns to a seat, offers or takes the free one, or watches. Watching is
 * kept apart from any seat in the same match, so that it never comes to show a fleet.
 */
export async function openLink(
  store: Store,
  source: Omit<Extract<Source, { from: 'link' }>, 'from'>,
  asker: Asker,
): Promise<Found> {
  const link = parseLink(source.link);
  if (!link) throw new Failure('bad-link', `${quote(source.link)} is not a link to a match.`);
  if (link === 'incomplete') throw new Failure('bad-link', INCOMPLETE);
  const { id, invitation, token } = link;

  const kept = store
    .list()
    .flatMap((each) =>
      each.entry.kind === 'remote' && each.entry.id === id ? { ...each, entry: each.entry } : [],
    );
  const seated = kept.find(({ entry: { seat } }) => seat && seat.token === (token ?? seat.token));
  const offered = kept.find(({ entry }) => isOffer(entry));
  const watched = kept.find(({ entry }) => isWatched(entry));
  if (seated && (token ?? invitation)) return { id: seated.id, entry: store.get(seated.id) };

  const { server, value: state } = await look(link, asker);
  const keep = (access: Access, as = store.newId()): Found & { entry: RemoteEntry } => {
    const entry = remoteEntry({ kind: 'remote', server, id, ...access }, state);
    store.put(as, entry);
    return { id: as, entry };
  };
  const player = state.view.viewer;
  if (token && player) {
    return keep({ seat: { player, token }, invitation: state.invitation }, offered?.id);
  }
  if (!invitation) {
    const remark = seated ? HAS_SEAT : isSeatFree(state) ? STILL_FREE : undefined;
    return { ...keep({}, watched?.id), remark };
  }

  // The key is kept first, so that a seat whose answer is lost can still be recovered.
  const joinKey = offered?.entry.joinKey ?? randomKey();
  const offer = keep({ invitation, joinKey }, offered?.id);
  if (isSeatFree(state) && !source.guest) return offer;

  // Even if the seat is taken, it may be by an earlier request from here whose answer was lost.
  const body = { invitation, name: source.guest?.name };
  const reply = await ask<Seat>({ server, id, route: 'join', body, key: joinKey }, asker);
  if (reply.ok) return keep({ seat: reply.value }, offer.id);
  if (reply.error.code === 'bad-invitation') store.remove?.(offer.id);
  if (!['seat-taken', 'wrong-phase'].includes(reply.error.code)) throw withAdvice(reply.error);

  if (watched) store.remove?.(offer.id);
  const isOver = state.view.winner !== null || reply.error.code === 'wrong-phase';
  return { ...keep({}, (watched ?? offer).id), remark: isOver ? OVER : TAKEN };
}

/** Asks how a match stands. No token goes out until it is known whether the server has an https address. */
async function look(
  { server, id, token }: Link,
  asker: Asker,
): Promise<Reply<Seen> & { ok: true }> {
  const watched = accepted(await ask<Seen>({ server, id }, asker));
  if (!token) return watched;
  return accepted(await ask<Seen>({ server: watched.server, id, seat: { token } }, asker));
}

function accepted<T>(reply: Reply<T>): Reply<T> & { ok: true } {
  if (!reply.ok) throw withAdvice(reply.error);
  return reply;
}

function withAdvice(refusal: AnyRefusal): Error {
  return errorOf({ ...refusal, message: ADVICE[refusal.code] ?? refusal.message });
}
