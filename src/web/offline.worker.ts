// The service worker. Each start asks the host for the page, and falls back on the last copy. So a new
// release, and a server's present addresses, arrive with a start and at no other time.
// Workbox's strategies would keep any answer of 200, and its precache refuses a page that a host adds to.

type Lifecycle = Event & { waitUntil(work: Promise<unknown>): void };
type Fetching = Lifecycle & { request: Request; respondWith(response: Promise<Response>): void };

declare const self: {
  addEventListener(type: 'install', listener: (event: Lifecycle) => void): void;
  addEventListener(type: 'fetch', listener: (event: Fetching) => void): void;
  skipWaiting(): Promise<void>;
};

const FOLDER = new URL('./', location.href).href;
/** Hosts differ in which of these they serve, and which they redirect. */
const ADDRESSES = [FOLDER, `${FOLDER}index.html`, FOLDER.slice(0, -1)];
/** It stands after the script and the styles, so only a whole page of the game has it. */
const MARK = 'data-app="battleship-engine"';
const PATIENCE_MS = 2000;

self.addEventListener('install', (event) => event.waitUntil(install()));

self.addEventListener('fetch', (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  const isPage = event.request.method === 'GET' && ADDRESSES.includes(origin + pathname);
  if (isPage && !searchParams.has('host')) event.respondWith(start(event));
});

async function install(): Promise<void> {
  if (!(await download())) throw new Error('The host has not sent the game.');
  await self.skipWaiting();
}

async function start(event: Fetching): Promise<Response> {
  const downloading = download().catch(() => 'no answer' as const);
  event.waitUntil(downloading);
  const late = new Promise<'no answer'>((resolve) => setTimeout(resolve, PATIENCE_MS, 'no answer'));
  const page = await Promise.race([downloading, late]);
  if (page instanceof Response) return page;

  const copy = await (await caches.open(FOLDER)).match(FOLDER);
  if (!copy) return fetch(event.request);
  if (page === 'no answer') return copy;
  // What the host has sent instead may be its login, so the page offers the way there.
  return new Response((await copy.text()).replace(MARK, `${MARK} data-copy`), copy);
}

/** Keeps and gives the host's page, if that is the game. It throws if the host does not answer. */
async function download(): Promise<Response | undefined> {
  for (const address of ADDRESSES) {
    // A host may let browsers keep a file for days without asking.
    const response = await fetch(address, { cache: 'no-cache', redirect: 'manual' });
    const text = await response.text();
    if (!response.ok || !text.includes(MARK)) continue;
    await (await caches.open(FOLDER)).put(FOLDER, new Response(text, response));
    return new Response(text, response);
  }
  return undefined;
}

export {};
