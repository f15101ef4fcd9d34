import { build } from 'vite';
import { installable } from './installable.js';
import { notices } from './notices.js';

const RELAY = /superjson|partysocket|isomorphic-ws|fast-safe-stringify/;

/** Builds the page, its service worker, its manifest and its icons into a folder. */
export async function buildPage(outDir, ...plugins) {
  await build({
    logLevel: 'warn',
    plugins: [notices(), installable(), singleFile(), ...plugins],
    build: {
      outDir,
      emptyOutDir: true,
      modulePreload: false,
      rolldownOptions: {
        input: { index: 'src/web/index.html', sw: 'src/web/offline.worker.ts' },
        output: { entryFileNames: '[name].js' },
        checks: { pluginTimings: false },
        // The inspector library's relay to a third party is never used, and so is left out whole.
        treeshake: { moduleSideEffects: (id) => !RELAY.test(id) },
      },
    },
  });
}

/** Puts the script and the styles in the page, which then works at any address, or from a disk. */
function singleFile() {
  return {
    name: 'single-file',
    enforce: 'post',
    generateBundle(_, bundle) {
      const take = (ending) => {
        const name = Object.keys(bundle).find((each) => each.endsWith(ending));
        const { code, source } = bundle[name];
        delete bundle[name];
        return code ?? source;
      };
      const script = take('index.js').replace(/<(?=\/script|!--)/gi, '\\x3C');
      const page = bundle['index.html'];
      page.source = page.source
        .replace(/<link rel="stylesheet".*?>/, () => `<style>${take('.css')}</style>`)
        .replace(
          /<script type="module" crossorigin.*?<\/script>/,
          () => `<script type="module">${script}</script>`,
        );
    },
  };
}
