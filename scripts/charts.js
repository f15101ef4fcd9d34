// Draws the pictures in docs/charts.
import { CHARTS } from './chartFiles.js';
import { emit } from './generated.js';
import { pictureOf } from './pictures/index.js';

for (const name of Object.keys(CHARTS))
  emit(`docs/charts/${name}.svg`, await pictureOf(name, false));
