import { randomUUID } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context } from 'hono';
import type { PlayerId } from '../domain/player.js';
import type { Folder } from './folder.js';
import { HostedMatch } from './hostedMatch.js';
import { LIMITS, Problem, Rate } from './limits.js';
import { ID_LENGTH, Matches } from './matches.js';
import { joiningSchema, moveSchema, openingSchema, readBody, readRules } from './requests.js';
import { Streams } from './streams.js';

/** What Hono's handlers are given. */
export type Env = { Bindings: HttpBindings };

const SECRET_LENGTH = 32;
const JSON_TYPE = { 'content-type': 'application/json' };

/** The routes under `/api`. */
export function createApi(folder: Folder, trustsProxy: boolean): Hono<Env> {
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
  async function enter(c: Context<Env>): Promise<{ match: HostedMatch; viewer: PlayerId | null }> {
    const id = c.req.param('id') ?? '';
    const credentials = c.req.header('authorization');
    const token = /^bearer\s+(\S+)$/i.exec(credentials ?? '')?.[1];
    if (!token) requests.count(addressOf(c));
    const match = await matches.find(id).catch((error: unknown) => {
      if (token) requests.count(addressOf(c));
      throw error;
    });
    const viewer = (token && match.seatOf(token)) || null;
    if (token) requests.count(viewer ? id + viewer : addressOf(c));
    // Any other scheme is a proxy's own password.
    if (!viewer && /^bearer/i.test(credentials ?? '')) throw noSeat();
    return { match, viewer };
  }

  const keyOf = (c: Context<Env>): string | undefined =>
    c.req.header('idempotency-key') || undefined;

  const api = new Hono<Env>();
  api
    .post('/matches', async (c) => {
      newMatches.count(addressOf(c));
      const body = await readBody(c.env.incoming, openingSchema);
      const request = JSON.stringify([addressOf(c), keyOf(c) ?? randomUUID(), body]);
      const computer = body.computer ?? undefined;
      const id = folder.derive(ID_LENGTH, 'id', request);
      const token = folder.derive(SECRET_LENGTH, 'token', request);
      const invitation = computer ? undefined : folder.derive(SECRET_LENGTH, 'invitation', request);
      await matches.find(id, async () =>
        HostedMatch.open({
          rules: await readRules(body.rules),
          name: body.name,
          computer,
          token,
          invitation,
        }),
      );
      return c.json({ id, player: 'p1', token, invitation }, 201);
    })
    .post('/matches/:id/join', async (c) => {
      const { invitation, name } = await readBody(c.env.incoming, joiningSchema);
      const { match } = await enter(c);
      const token = folder.derive(SECRET_LENGTH, 'guest', invitation, keyOf(c) ?? randomUUID());
      await match.join(invitation, name, token);
      return c.json({ player: 'p2', token });
    })
    .get('/matches/:id', async (c) => {
      const { match, viewer } = await enter(c);
      return c.body(await match.state(viewer), 200, JSON_TYPE);
    })
    .get('/matches/:id/events', async (c) => {
      const { match, viewer } = await enter(c);
      if (c.req.method === 'HEAD') return c.body(null);
      streams.follow(match, viewer, addressOf(c), c.env.outgoing);
      return RESPONSE_ALREADY_SENT;
    })
    .post('/matches/:id/moves', async (c) => {
      const { viewer } = await enter(c);
      if (!viewer) throw noSeat();
      const move = await readBody(c.env.incoming, moveSchema);
      // Asked for again, since a match can leave memory while a slow body arrives.
      const match = await matches.find(c.req.param('id'));
      return c.body(await match.move(viewer, move, keyOf(c)), 200, JSON_TYPE);
    })
    .get('/matches/:id/record', async (c) => {
      const { match } = await enter(c);
      return c.body(await match.record(), 200, JSON_TYPE);
    });
  return api;
}

function noSeat(): Problem {
  return new Problem(401, 'bad-token', 'That needs the token of a seat in this match.');
}
