import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

const SUFFIX = '.chart.ts';

/** The file of each chart, by the chart's name. */
export const CHARTS = {
  match: './machines/match.ts',
  ship: './machines/ship.ts',
  ...Object.fromEntries(
    readdirSync('src', { recursive: true })
      .filter((path) => path.endsWith(SUFFIX))
      .map((path) => [basename(path, SUFFIX), `./${join('src', path)}`]),
  ),
};
