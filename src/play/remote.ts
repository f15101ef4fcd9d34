import type { Seat } from '../../machines/play/address.js';
import { summaryOf, type RemoteEntry } from '../../machines/play/entry.js';
import { isSeatFree, type State } from '../../machines/play/report.js';
import type { Reply } from '../../machines/play/request.js';
import type { Found, MatchOptions, Source } from '../../machines/play/sessionContext.js';
import { quote } from '../domain/input.js';
import { remoteEntry } from '../storage/entry.js';
import { randomKey, type Store } from '../storage/store.js';
import { ask, errorOf, Failure, type Asker } from './http.js';
import { parseLink, type Link } from './link.js';

// Beginning a match on a server, and opening a link to one.

type KeptRemote = { readonly id: string; readonly entry: RemoteEntry };

const INCOMPLETE =
  'This link is incomplete: its end is missing. Copy the whole of it, or ask for it to be sent again.';
const NO_SEAT = 'This link is to no seat in that match. Copy it again from your other device.';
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

/** Returns to a seat, offers or takes the free one, or else watches. */
export async function openLink(
  store: Store,
  source: Omit<Extract<Source, { from: 'link' }>, 'from'>,
  asker: Asker,
): Promise<Found> {
  const link = parseLink(source.link);
  if (!link) throw new Failure('bad-link', `${quote(source.link)} is not a link to a match.`);
  if (link === 'incomplete') throw new Failure('bad-link', INCOMPLETE);

  const kept = store
    .list()
    .flatMap(({ id, entry }) =>
      entry.kind === 'remote' && entry.id === link.id ? { id, entry } : [],
    );
  const seated = kept.find(
    ({ entry: { seat } }) => seat && seat.token === (link.token ?? seat.token),
  );
  if (seated) return { id: seated.id, entry: store.get(seated.id) };

  const earlier = kept.find(({ entry }) => !entry.seat);
  const offer = await keepOffer(store, link, earlier, asker);
  const { invitation, joinKey, seat, summary } = offer.entry;
  if (seat) return offer;
  if (!invitation) return { ...offer, remark: offer.isFree ? STILL_FREE : undefined };
  if (offer.isFree && !source.guest) return offer;

  // Even if the seat is taken, it may be by an earlier request from here whose answer was lost.
  const body = { invitation, name: source.guest?.name };
  const reply = await ask<Seat>({ ...offer.entry, route: 'join', body, key: joinKey }, asker);
  const isLate = !reply.ok && ['seat-taken', 'wrong-phase'].includes(reply.error.code);
  const taken = isLate ? undefined : accepted(reply).value;
  const entry = { ...offer.entry, seat: taken, invitation: undefined, joinKey: undefined };
  store.put(offer.id, entry);
  const isOver = summary.winner !== null || (!reply.ok && reply.error.code === 'wrong-phase');
  return { id: offer.id, entry, remark: isLate ? (isOver ? OVER : TAKEN) : undefined };
}

/** Asks how a match stands, and keeps the way back: a link that says less never erases what is known. */
async function keepOffer(
  store: Store,
  { id, invitation, token, ...link }: Link,
  earlier: KeptRemote | undefined,
  asker: Asker,
): Promise<KeptRemote & { isFree: boolean }> {
  type Seen = State & Pick<Link, 'invitation'>;
  // No token goes out until it is known whether the server has an https address.
  const watched = accepted(await ask<Seen>({ server: link.server, id }, asker));
  const { server } = watched;
  const reply = token ? await ask<Seen>({ server, id, seat: { token } }, asker) : watched;
  if (!reply.ok && reply.error.code === 'bad-token') throw new Failure('bad-token', NO_SEAT);
  const state = accepted(reply).value;
  const player = state.view.viewer;
  // The key is kept first, so that a seat whose answer is lost can still be recovered.
  const access =
    token && player
      ? { seat: { player, token }, invitation: state.invitation }
      : {
          invitation: invitation ?? earlier?.entry.invitation,
          joinKey: earlier?.entry.joinKey ?? randomKey(),
        };
  const entry = remoteEntry({ kind: 'remote', server, id, ...access }, state);
  const keptAs = earlier?.id ?? store.newId();
  store.put(keptAs, entry);
  return { id: keptAs, entry, isFree: isSeatFree(state) };
}

function accepted<T>(reply: Reply<T>): Reply<T> & { ok: true } {
  if (!reply.ok) throw errorOf(reply.error);
  return reply;
}
