import { parseFleet } from './fleetSpec.js';
import { orThrow } from './result.js';
import type { Rules, RulesFields } from './rules.js';

/** The name of a built-in rule set. */
export type PresetName = 'classic' | 'house' | 'duel' | 'russian' | 'german';

const CLASSIC_FLEET = [
  { name: 'Carrier', length: 5 },
  { name: 'Battleship', length: 4 },
  { name: 'Cruiser', length: 3 },
  { name: 'Submarine', length: 3 },
  { name: 'Destroyer', length: 2 },
];

/** The built-in rule sets. */
export const presets: Readonly<Record<PresetName, Rules>> = Object.freeze({
  classic: tenByTen(CLASSIC_FLEET, 'allowed', 'alternate'),
  house: tenByTen(CLASSIC_FLEET, 'never', 'alternate'),
  duel: tenByTen([3], 'allowed', 'alternate'),
  russian: tenByTen([4, 3, 3, 2, 2, 2, 1, 1, 1, 1], 'never', 'againOnHit'),
  german: tenByTen([5, 4, 4, 3, 3, 3, 2, 2, 2, 2], 'never', 'againOnHit'),
});

function tenByTen(
  ships: RulesFields['fleet'],
  touching: Rules['touching'],
  turn: Rules['turn'],
): Rules {
  const fleet = orThrow(parseFleet(ships));
  return Object.freeze({ rows: 10, columns: 10, fleet, touching, turn });
}
