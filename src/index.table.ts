export type { Draft, Grasp } from './table/draft.js';
export type { Forfeit } from './referee/forfeit.js';
export type { ServerErrorCode } from './referee/refusal.js';
export type { Presence } from './referee/report.js';
export type { Score } from './referee/score.js';
export type { Seats } from './referee/seats.js';
export type { PlacingInput, TableInput } from './table/input.js';
export { marksOf, type Mark } from './table/marks.js';
export { openTable } from './session/openTable.js';
export type { Inspector, Table, TableOptions, TableSource } from './session/openTable.js';
export type { PlacingScreen, Screen, ScreenBase } from './table/screen.js';
export {
  describeContact,
  describeEnd,
  describeNews,
  describeOther,
  describeTurn,
} from './table/words.js';
