import type { IncomingHttpHeaders } from 'node:http';
import type { MiddlewareHandler } from 'hono';
import { quote } from '../domain/input.js';
import { HttpError } from './limits.js';
import type { Env } from './requests.js';

const PREFLIGHT = {
  'access-control-allow-methods': 'GET, POST',
  'access-control-allow-headers': 'authorization, content-type, idempotency-key',
  'access-control-max-age': '7200',
};

/** An origin as a browser states it; it throws for a text that is none. */
export function parseOrigin(text: string): string {
  if (/^\s*https?:\/\/[^*]*$/i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new Error(`An origin is written as https://HOST or http://HOST:PORT, not ${quote(text)}.`);
}

/** Lets the pages of some other origins play, and refuses all the rest. */
export function checkOrigin(allowed: readonly string[]): MiddlewareHandler<Env> {
  return (c, next) => {
    const { incoming, outgoing } = c.env;
    const { origin = '' } = incoming.headers;
    if (allowed.includes(origin)) {
      // Hono's own CORS would miss the streams, which write to Node's response.
      outgoing.setHeader('access-control-allow-origin', origin).appendHeader('vary', 'origin');
      if (c.req.method === 'OPTIONS') return Promise.resolve(c.body(null, 204, PREFLIGHT));
    } else if (['POST', 'OPTIONS'].includes(c.req.method) && isFromAnotherSite(incoming.headers)) {
      throw new HttpError(403, 'cross-site', "Another site's page cannot play here.");
    }
    return next();
  };
}

/** A browser says where a request comes from. Over plain HTTP it gives only the origin. */
function isFromAnotherSite({
  origin,
  host = '',
  'sec-fetch-site': site,
}: IncomingHttpHeaders): boolean {
  if (site !== undefined) return site !== 'same-origin';
  // A proxy may spell out the usual port, which an origin never does.
  const own = [`http://${host.replace(/:80$/, '')}`, `https://${host.replace(/:443$/, '')}`];
  return origin !== undefined && !own.includes(origin);
}
