import { warmStrategyCache } from 'workbox-recipes';
import { registerRoute } from 'workbox-routing';
import { NetworkFirst } from 'workbox-strategies';

// The service worker. Each start asks the host for the page, and falls back on the last copy. So a new
// release, and a server's present addresses, arrive with a start and at no other time.

/** The page's own files, which the build lists. Nothing else is cached, and so nothing of the API. */
declare const OFFLINE_FILES: readonly string[];

const FOLDER = new URL('./', location.href).href;
const FILES = OFFLINE_FILES.map((name) => FOLDER + name);

const strategy = new NetworkFirst({
  networkTimeoutSeconds: 2,
  plugins: [
    {
      cacheKeyWillBeUsed: ({ request }) => Promise.resolve(fileAt(request.url)),
      // A host may let browsers keep a file for days without asking.
      requestWillFetch: ({ request }) =>
        Promise.resolve(new Request(request, { cache: 'no-cache' })),
      // The body is read here, so that a download which stalls halfway runs out of time too.
      async fetchDidSucceed({ response }) {
        if (response.status >= 500) throw new Error('The host is failing.');
        return response.ok ? new Response(await response.blob(), response) : response;
      },
      cacheWillUpdate: ({ response }) => Promise.resolve(response.ok ? response : null),
    },
  ],
});

warmStrategyCache({ urls: FILES, strategy });
registerRoute(({ url }) => FILES.includes(fileAt(url.href)), strategy);

function fileAt(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/$/, '/index.html');
}
