import { pictureOf } from './scripts/pictures.js';

/** The page shows these charts as they run. */
const LIVE_CHARTS = ['match', 'table', 'placing', 'referee', 'connection'];
const MODULE = 'virtual:pictures';

/** Draws the charts from their definitions whenever the page is built or served. */
const pictures = {
  name: 'pictures',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  async load(id) {
    if (id !== `\0${MODULE}`) return undefined;
    const drawn = {};
    for (const name of LIVE_CHARTS) drawn[name] = await pictureOf(name, false);
    return `export default ${JSON.stringify(drawn)};`;
  },
};

export default {
  root: 'src/web',
  plugins: [pictures],
  // The page is written for React, and ships with Preact, which makes it a third smaller.
  resolve: { alias: [{ find: /^react(-dom)?(?=$|\/)/, replacement: 'preact/compat' }] },
};
