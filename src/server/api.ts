import { randomUUID } from 'node:crypto';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context } from 'hono';
import { phaseOf } from '../../machines/view.js';
import type { PlayerId } from '../domain/player.js';
import { known } from '../domain/result.js';
import { moveSchema } from '../game/moves.js';
import { formatRecord } from '../game/record.js';
import { NEW_LEDGER } from '../referee/ledger.js';
import { beginSeries } from '../referee/opening.js';
import { isSeatFree, type ServerState } from '../referee/report.js';
import { matchesPlayed } from '../referee/score.js';
import { namesFor } from '../referee/series.js';
import { ID_LENGTH, SECRET_LENGTH } from '../storage/address.js';
import { nextBatch } from './batch.js';
import { hashOf, type Folder } from './folder.js';
import { HttpError, LIMITS, orFail, Rate } from './limits.js';
import { Matches, secretSeed, type LiveMatch } from './matches.js';
import {
  joiningSchema,
  openingSchema,
  readBody,
  readCount,
  readRules,
  type Env,
} from './requests.js';
import { join, move, seatOf } from './seats.js';
import { formatState, Streams } from './streams.js';
import { think } from './thinker.js';

/** How the API is set up. */
export type ApiOptions = {
  /** Whether a client's address is taken from X-Forwarded-For. */
  readonly trustsProxy?: boolean;
  /** What each new match's id starts with, for a proxy to route by. */
  readonly label?: string;
};

const JSON_TYPE = { 'content-type': 'application/json' };

/** The routes under `/api`, and the way to end all that they have begun. */
export function createApi(
  folder: Folder,
  { trustsProxy, label }: ApiOptions,
): { routes: Hono<Env>; close: () => Promise<void> } {
  const matches = new Matches(folder);
  const streams = new Streams();
  const requests = new Rate(LIMITS.requests, 'requests');
  const newMatches = new Rate(LIMITS.newMatches, 'new matches');

  function addressOf({ env: { incoming } }: Context<Env>): string {
    // A proxy adds the address that it saw to the end of whatever the client claimed.
    const forwarded =
      trustsProxy &&
      String(incoming.headers['x-forwarded-for'] ?? '')
        .split(',')
        .at(-1);
    return (forwarded || incoming.socket.remoteAddress) ?? '';
  }

  /** A seat's requests are counted apart, so that nobody at the same address can use them up. */
  async function enter(c: Context<Env>): Promise<{ match: LiveMatch; viewer: PlayerId | null }> {
    folder.checkHeld();
    const id = c.req.param('id') ?? '';
    const credentials = c.req.header('authorization');
    const token = /^bearer\s+(\S+)$/i.exec(credentials ?? '')?.[1];
    if (!token) requests.count(addressOf(c));
    const match = await matches.find(id).catch((error: unknown) => {
      if (token) requests.count(addressOf(c));
      throw error;
    });
    const viewer = (token && seatOf(match, token)) || null;
    if (token) requests.count(viewer ? id + viewer : addressOf(c));
    if (!viewer && /^bearer/i.test(credentials ?? '')) throw noSeat();
    return { match, viewer };
  }

  /** It follows from the host's token, so that it can be given to their other devices. */
  const invitationOf = (tokenHash: string): string =>
    folder.derive(SECRET_LENGTH, 'invitation', tokenHash);

  const invitationTo = ({ saved }: LiveMatch): string =>
    invitationOf(known(saved.series.ledger.tokens.p1));

  const keyOf = (c: Context<Env>): string | undefined =>
    c.req.header('idempotency-key') || undefined;

  const api = new Hono<Env>();
  api
    .post('/matches', async (c) => {
      folder.checkHeld();
      newMatches.count(addressOf(c));
      const body = await readBody(c, openingSchema);
      const request = JSON.stringify([addressOf(c), keyOf(c) ?? randomUUID(), body]);
      const computer = body.computer ?? undefined;
      const id = (label ? `${label}-` : '') + folder.derive(ID_LENGTH, 'id', request);
      const token = folder.derive(SECRET_LENGTH, 'token', request);
      const invitation = computer ? undefined : invitationOf(hashOf(token));
      await matches.find(id, async () => {
        const rules = await readRules(body.rules);
        const names = orFail(400, namesFor({ p1: body.name }, computer));
        const fleet =
          computer &&
          (await think('room', 'chooseFleet', rules, { level: computer, seed: secretSeed() }));
        const tokens = { p1: hashOf(token) };
        const ledger = { ...NEW_LEDGER, tokens, invitation: invitation && hashOf(invitation) };
        return beginSeries({ rules, names }, { id, computer, seed: secretSeed(), ledger }, fleet);
      });
      return c.json({ id, player: 'p1', token, invitation }, 201);
    })
    .post('/matches/:id/join', async (c) => {
      const guest = await readBody(c, joiningSchema);
      const { match } = await enter(c);
      const token = folder.derive(
        SECRET_LENGTH,
        'guest',
        guest.invitation,
        keyOf(c) ?? randomUUID(),
      );
      const { invitation } = match.saved.series.ledger;
      const accepted = invitation ? [invitation, hashOf(invitationTo(match))] : [];
      if (!accepted.includes(hashOf(guest.invitation))) {
        throw new HttpError(401, 'bad-invitation', 'That is not the invitation to this match.');
      }
      await join(match, guest.name, token);
      return c.json({ player: 'p2', token });
    })
    .get('/matches/:id', async (c) => {
      const { match, viewer } = await enter(c);
      const state = JSON.parse(formatState(match, viewer)) as ServerState;
      const isInviting = viewer === 'p1' && isSeatFree(state);
      const invitation = isInviting ? invitationTo(match) : undefined;
      return c.json({ ...state, invitation });
    })
    .get('/matches/:id/events', async (c) => {
      const { match, viewer } = await enter(c);
      if (c.req.method === 'HEAD') return c.body(null);
      const follower = { viewer, address: addressOf(c), seconds: readCount(c.req, 'seconds') };
      streams.follow(match, follower, c.env.outgoing);
      return RESPONSE_ALREADY_SENT;
    })
    .post('/matches/:id/moves', async (c) => {
      const { viewer } = await enter(c);
      if (!viewer) throw noSeat();
      const body = await readBody(c, moveSchema);
      await nextBatch();
      // Asked for again, since a match can leave memory while a slow body arrives.
      const match = await matches.find(c.req.param('id'));
      const state = await move(match, viewer, body, {
        key: keyOf(c),
        version: readCount(c.req, 'version'),
      });
      return c.body(state, 200, JSON_TYPE);
    })
    .get('/matches/:id/record', async (c) => {
      const { position, record, score } = (await enter(c)).match.saved.series;
      const present = matchesPlayed(score) + 1;
      const number = readCount(c.req, 'match') ?? present;
      if (number === present && phaseOf(position) !== 'won') {
        throw new HttpError(
          409,
          'wrong-phase',
          'The record shows both fleets, so it waits for the end.',
        );
      }
      const text =
        number < present
          ? await folder.read(`${c.req.param('id')}-${number}`)
          : number === present && formatRecord(record);
      if (!text) throw new HttpError(404, 'no-such-match', `This series has no match ${number}.`);
      return c.body(text, 200, JSON_TYPE);
    });

  const close = async (): Promise<void> => {
    await matches.close();
    streams.close();
    await folder.close();
  };
  return { routes: api, close };
}

function noSeat(): HttpError {
  return new HttpError(401, 'bad-token', 'That needs the token of a seat in this match.');
}
