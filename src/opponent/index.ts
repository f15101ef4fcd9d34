export type { Level } from '../domain/report.js';
export { chooseFleet, chooseShot, chooseVolley, type ChoiceOptions } from './choose.js';
export { oddsOf, sampleFleets, type SampleOptions } from './odds/odds.js';
export type { SeedOptions } from './options.js';
export { reviewOf, type Review, type ReviewedShot } from './review.js';
