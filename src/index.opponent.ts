export type { Level } from './opponent/level.js';
export { chooseFleet, chooseShot, chooseVolley, type ChoiceOptions } from './opponent/choose.js';
export { oddsOf, sampleBoards, sampleFleets, type SampleOptions } from './opponent/odds.js';
export type { SeedOptions } from './opponent/options.js';
export { reviewOf, type JudgedShot, type Review, type ReviewedShot } from './review/review.js';
