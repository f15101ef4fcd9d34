import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { NOTHING_ALLOWED } from './app.js';

type Page = { readonly html: string; readonly policy: string; readonly time: number };

/** The service worker fetches the page, and is held to the policy that came with its own. */
const WORKER_POLICY = `${NOTHING_ALLOWED}; connect-src 'self'`;

/**
 * Serves the built page from its folder. If the server hosts matches, the page is marked so, with the
 * addresses to put in links when the host's own browser knows the server by loopback.
 */
export function createPage(site: URL, publicAddresses?: () => string[]): Hono {
  let page: Page | undefined;
  const routes = new Hono();
  routes.on('GET', ['/', '/index.html'], async (c) => {
    page = await readPage(new URL('index.html', site), page);
    const mark = publicAddresses
      ? `<meta name="battleship-server" content="${publicAddresses().join(' ')}" />`
      : '';
    const html = page.html.replace('<title>', () => `${mark}<title>`);
    return c.html(html, 200, { 'content-security-policy': page.policy });
  });
  routes.get('/:name', async (c) => {
    const name = c.req.param('name');
    if (!(await readdir(site)).includes(name)) return c.notFound();
    const type = getMimeType(name) ?? 'text/plain; charset=utf-8';
    const headers = { 'content-type': type, 'content-security-policy': WORKER_POLICY };
    return c.body(await readFile(new URL(name, site)), 200, headers);
  });
  return routes;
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
  const allowed = `script-src ${script}; style-src ${style}; img-src 'self' data:; worker-src 'self' blob:; manifest-src 'self'; connect-src 'self'`;
  return { html, time, policy: `${NOTHING_ALLOWED}; ${allowed}` };
}
