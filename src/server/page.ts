import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { Hono } from 'hono';
import { NOTHING_ALLOWED } from './app.js';

type Page = { readonly html: string; readonly policy: string; readonly time: number };

/**
 * Serves the built page from its folder. If the server hosts matches, the page is marked so, with the
 * addresses to put in links when the host's own browser knows the server by loopback.
 */
export function createPage(site: URL, publicAddresses?: () => string[]): Hono {
  let page: Page | undefined;
  const routes = new Hono();
  routes
    .on('GET', ['/', '/index.html'], async (c) => {
      page = await readPage(new URL('index.html', site), page);
      const mark = publicAddresses
        ? `<meta name="battleship-server" content="${publicAddresses().join(' ')}" />`
        : '';
      const html = page.html.replace('<title>', () => `${mark}<title>`);
      return c.html(html, 200, { 'content-security-policy': page.policy });
    })
    .get('/LICENSES.md', async (c) => c.text(await readFile(new URL('LICENSES.md', site), 'utf8')));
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
  const allowed = `script-src ${script}; style-src ${style}; img-src data:; worker-src blob:; connect-src 'self'`;
  return { html, time, policy: `${NOTHING_ALLOWED}; ${allowed}` };
}
