import { LARGEST_FLEET, type ShipSpec } from './fleet.js';
import { hasFields, instead, isWhole, quote } from './input.js';
import { nameKey, type NameParser } from './name.js';
import { andThen, each, ok, refuse, type Result } from './result.js';

type GivenShip = { name?: string; length: number };

const CLASS_NAMES = ['Patrol Boat', 'Destroyer', 'Cruiser', 'Battleship', 'Carrier', 'Dreadnought'];

/** Reads the fleet of a rule set, giving distinct names to the ships that are bare lengths. */
export function parseFleet(value: unknown, parseName: NameParser): Result<readonly ShipSpec[]> {
  if (!Array.isArray(value) || value.length < 1 || value.length > LARGEST_FLEET) {
    return refuse('invalid-rules', `The fleet must be a list of 1 to ${LARGEST_FLEET} ships.`);
  }
  return andThen(
    each(value, (entry) => parseEntry(entry, parseName)),
    withDistinctNames,
  );
}

function parseEntry(value: unknown, parseName: NameParser): Result<GivenShip> {
  const length = hasFields(value) ? value.length : value;
  if (!isWhole(length) || length < 1) {
    return refuse(
      'invalid-rules',
      `A ship's length must be a whole number from 1 up, ${instead(length)}.`,
    );
  }
  return hasFields(value)
    ? andThen(parseName(value.name, 'ship'), (name) => ok({ name, length }))
    : ok({ length });
}

function withDistinctNames(entries: readonly GivenShip[]): Result<readonly ShipSpec[]> {
  const taken = new Set<string>();
  const take = (name: string): boolean => {
    const isFree = !taken.has(nameKey(name));
    taken.add(nameKey(name));
    return isFree;
  };

  for (const { name } of entries) {
    if (name && !take(name))
      return refuse('invalid-rules', `Two ships are called ${quote(name)}.`, { ship: name });
  }

  const classes = entries.map(({ name, length }) => name ?? className(length));
  const freeName = (base: string): string => {
    if (classes.indexOf(base) === classes.lastIndexOf(base) && take(base)) return base;
    let number = 1;
    while (!take(`${base} ${number}`)) number++;
    return `${base} ${number}`;
  };
  const ships = entries.map(({ name, length }) =>
    Object.freeze({ name: name ?? freeName(className(length)), length }),
  );
  return ok(Object.freeze(ships));
}

function className(length: number): string {
  return CLASS_NAMES[Math.min(length, CLASS_NAMES.length) - 1];
}
