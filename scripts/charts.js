// Draws the pictures in docs/charts.
import { emit } from './generated.js';
import { LIVE_CHARTS, pictureOf } from './pictures/index.js';

for (const name of [...LIVE_CHARTS, 'delivery', 'request'])
  emit(`docs/charts/${name}.svg`, await pictureOf(name, false));
