import { layOut } from './layout.js';
import { layOutMatch } from './matchLayout.js';
import { modelOf } from './model.js';
import { svgOf } from './svg.js';

/** The charts that the page shows as they run. */
export const LIVE_CHARTS = [
  'session',
  'table',
  'placing',
  'referee',
  'connection',
  'match',
  'ship',
];

/** A chart's picture, drawn from its definition: in outline for the page, or in full for the docs. */
export async function pictureOf(name, isLive) {
  const model = await modelOf(name, !isLive);
  const layout =
    isLive && name === 'match'
      ? layOutMatch(model)
      : await layOut(model, name === 'ship' ? 'RIGHT' : 'DOWN');
  return svgOf(layout, isLive);
}
