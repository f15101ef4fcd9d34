import { readFileSync } from 'node:fs';
import { initWasm, Resvg } from '@resvg/resvg-wasm';

const SEA = '#155a8a';
const LOGO = readFileSync('src/web/icon.svg', 'utf8');
// A phone cuts this one to its own shape, so the picture keeps to the middle.
const MASKABLE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><rect width="40" height="40" fill="${SEA}"/>${LOGO.replace('<svg', '<svg x="4" y="4" width="32" height="32"')}</svg>`;

const ICONS = [
  { src: 'icon-192.png', side: 192, svg: LOGO, purpose: 'any' },
  { src: 'icon-512.png', side: 512, svg: LOGO, purpose: 'any' },
  { src: 'icon-maskable.png', side: 512, svg: MASKABLE, purpose: 'maskable' },
];

// Every address is relative, so that the folder works at any path.
const MANIFEST = {
  name: 'Battleship',
  description: 'Sink their fleet first: against the computer, or a friend near or far.',
  start_url: 'index.html',
  scope: './',
  display: 'standalone',
  background_color: SEA,
  theme_color: SEA,
  icons: ICONS.map(({ src, side, purpose }) => ({
    src,
    sizes: `${side}x${side}`,
    type: 'image/png',
    purpose,
  })),
};

const LINKS = [
  { rel: 'icon', href: `data:image/svg+xml,${encodeURIComponent(LOGO)}` },
  { rel: 'apple-touch-icon', href: 'icon-maskable.png' },
  // A manifest is fetched without a host's login unless it asks for that.
  { rel: 'manifest', href: 'manifest.webmanifest', crossorigin: 'use-credentials' },
];

/** A Vite plugin that writes the manifest and the icons, and links them. */
export function installable() {
  return {
    name: 'installable',
    transformIndexHtml: () => LINKS.map((attrs) => ({ tag: 'link', attrs, injectTo: 'head' })),
    async generateBundle() {
      const emit = (fileName, source) => this.emitFile({ type: 'asset', fileName, source });
      emit('manifest.webmanifest', `${JSON.stringify(MANIFEST, null, 2)}\n`);
      await initWasm(readFileSync(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))));
      for (const { src, side, svg } of ICONS) {
        emit(src, new Resvg(svg, { fitTo: { mode: 'width', value: side } }).render().asPng());
      }
    },
  };
}
