export type { Draft, Grasp } from '../domain/draft.js';
export type { Forfeit, Presence, Score, Seats } from '../domain/report.js';
export type { PlacingInput, TableInput } from '../domain/tableInput.js';
export { marksOf, type Mark } from './marks.js';
export { openTable } from './openTable.js';
export type { Inspector, Table, TableOptions, TableSource } from './openTable.js';
export type { PlacingScreen, Screen, ScreenBase } from './screen.js';
export {
  describeContact,
  describeEnd,
  describeNews,
  describeOther,
  describeTurn,
} from './words.js';
