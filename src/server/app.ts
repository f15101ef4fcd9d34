import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import type { IncomingHttpHeaders } from 'node:http';
import { Hono, type Context } from 'hono';
import { causeOf } from '../storage/system.js';
import { createApi, type ApiOptions, type Env } from './api.js';
import type { Folder } from './folder.js';
import { Problem } from './limits.js';

type Options = ApiOptions & {
  /** The folder of the built page. */
  readonly site: URL;
  /** Without a folder for matches, only the page is served. */
  readonly folder: Folder | undefined;
  /** The addresses for links, when the host's own browser knows the server by loopback. */
  readonly publicAddresses: () => string[];
};

type Page = { readonly html: string; readonly policy: string; readonly time: number };

const NOTHING_HERE =
  'There is nothing at this address. If it is a link to a match, it is incomplete: ask for it to be sent again.';
const NOTHING_ALLOWED =
  "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS = Object.entries({
  'content-security-policy': NOTHING_ALLOWED,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
});

/** The page and the API. */
export function createApp({ site, folder, publicAddresses, ...options }: Options): Hono<Env> {
  const app = new Hono<Env>();
  let page: Page | undefined;

  app.use((c, next) => {
    // Set on Node's own response, so that streams and failures have them too.
    for (const [name, value] of HEADERS) c.env.outgoing.setHeader(name, value);
    if (c.req.method === 'POST' && isFromAnotherSite(c.env.incoming.headers)) {
      throw new Problem(403, 'cross-site', "Another site's page cannot play here.");
    }
    return next();
  });

  app.on('GET', ['/', '/index.html'], async (c) => {
    page = await readPage(new URL('index.html', site), page);
    const mark = folder
      ? `<meta name="battleship-server" content="${publicAddresses().join(' ')}" />`
      : '';
    const html = page.html.replace('<title>', () => `${mark}<title>`);
    return c.html(html, 200, { 'content-security-policy': page.policy });
  });
  app.get('/LICENSES.md', async (c) =>
    c.text(await readFile(new URL('LICENSES.md', site), 'utf8')),
  );
  if (folder) app.route('/api', createApi(folder, options));

  app.notFound((c) => {
    // Some programs escape the # of a link, which turns its end into a path.
    const fragment = /%(?:25)*23(.+)/.exec(c.env.incoming.url ?? '')?.[1];
    if (fragment) return c.redirect(`./#${fragment}`);
    if (c.req.header('accept')?.includes('text/html')) return c.text(NOTHING_HERE, 404);
    return fail(c, new Problem(404, 'no-such-route', 'There is nothing at that address.'));
  });
  app.onError((error, c) => {
    if (error instanceof Problem) return fail(c, error);
    console.error(`A request failed: ${causeOf(error)}`);
    return fail(c, new Problem(500, 'server-error', 'The server has failed at that.'));
  });
  return app;
}

function fail(c: Context<Env>, { status, code, message }: Problem): Response {
  return c.json({ error: { code, message } }, status);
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

/** The page as it is on disk now, with a policy that lets its one script and style run, and no other. */
async function readPage(file: URL, known: Page | undefined): Promise<Page> {
  // While a build has removed the page, the last one still serves.
  const time = await stat(file).then(
    ({ mtimeMs }) => mtimeMs,
    () => known?.time ?? NaN,
  );
  if (known?.time === time) return known;

  const html = await readFile(file, 'utf8');
  const hashOf = (element: RegExp): string =>
    `'sha256-${createHash('sha256')
      .update(element.exec(html)?.[1] ?? '')
      .digest('base64')}'`;
  const script = hashOf(/<script type="module">(.*?)<\/script>/s);
  const style = hashOf(/^\s*<style>(.*?)<\/style>/ms);
  const allowed = `script-src ${script}; style-src ${style}; img-src data:; worker-src blob:; connect-src 'self'`;
  return { html, time, policy: `${NOTHING_ALLOWED}; ${allowed}` };
}
