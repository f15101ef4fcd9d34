export type { Level } from '../../machines/play/seats.js';
export { chooseFleet, chooseShot, chooseVolley, type ChoiceOptions } from './choose.js';
export { oddsOf, sampleFleets, type SampleOptions } from './odds.js';
export type { SeedOptions } from './options.js';
export { reviewOf, type JudgedShot, type Review, type ReviewedShot } from './review.js';
