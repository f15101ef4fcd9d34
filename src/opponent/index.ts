export type { Level } from '../domain/report.js';
export { chooseFleet, chooseShot, chooseVolley } from './choose.js';
