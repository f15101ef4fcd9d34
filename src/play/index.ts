export type { Draft, Grasp } from '../../machines/play/draft.js';
export type { Forfeit, Presence, ServerErrorCode } from '../../machines/play/report.js';
export type { Score } from '../../machines/play/score.js';
export type { Seats } from '../../machines/play/seats.js';
export type { PlacingInput, TableInput } from '../../machines/play/tableInput.js';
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
