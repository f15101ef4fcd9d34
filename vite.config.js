import { LIVE_CHARTS, pictureOf } from './scripts/pictures/index.js';

const MODULE = 'virtual:pictures';

/** Draws the charts from their definitions whenever the page is built or served. */
const pictures = {
  name: 'pictures',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  async load(id) {
    if (id !== `\0${MODULE}`) return undefined;
    const drawn = {};
    for (const name of LIVE_CHARTS) drawn[name] = await pictureOf(name, true);
    return `export default ${JSON.stringify(drawn)};`;
  },
};

export default {
  root: 'src/web',
  plugins: [pictures],
  // The page is written for React, and ships with Preact, which makes it a third smaller.
  resolve: { alias: [{ find: /^react(-dom)?(?=$|\/)/, replacement: 'preact/compat' }] },
};
