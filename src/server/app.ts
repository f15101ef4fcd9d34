import { Hono, type Context } from 'hono';
import { causeOf } from '../storage/system.js';
import { HttpError } from './limits.js';
import { checkOrigin } from './origins.js';
import type { Env } from './requests.js';

const NOTHING_HERE =
  'There is nothing at this address. If it is a link to a match, it is incomplete: ask for it to be sent again.';

/** The policy of every answer but the page, which adds to it. */
export const NOTHING_ALLOWED =
  "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS = Object.entries({
  'content-security-policy': NOTHING_ALLOWED,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
});

/** What lies around every route: the headers, the check of a page's origin, and the telling of failures. */
export function createApp(allowOrigins: readonly string[]): Hono<Env> {
  const app = new Hono<Env>();
  const check = checkOrigin(allowOrigins);
  app.use((c, next) => {
    // Set on Node's own response, so that streams and failures have them too.
    for (const [name, value] of HEADERS) c.env.outgoing.setHeader(name, value);
    return check(c, next);
  });
  app.notFound((c) => {
    // Some programs escape the # of a link, which turns its end into a path.
    const fragment = /%(?:25)*23(.+)/.exec(c.env.incoming.url ?? '')?.[1];
    if (fragment) return c.redirect(`./#${fragment}`);
    if (c.req.header('accept')?.includes('text/html')) return c.text(NOTHING_HERE, 404);
    return fail(c, new HttpError(404, 'no-such-route', 'There is nothing at that address.'));
  });
  app.onError((error, c) => {
    if (error instanceof HttpError) return fail(c, error);
    console.error(`A request failed: ${causeOf(error)}`);
    return fail(c, new HttpError(500, 'server-error', 'The server has failed at that.'));
  });
  return app;
}

function fail(c: Context<Env>, { status, code, message, details }: HttpError): Response {
  return c.json({ error: { code, message, details } }, status);
}
