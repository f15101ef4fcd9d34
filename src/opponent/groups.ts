import { indexOf } from '../domain/geometry.js';
import type { ShipPosition } from '../domain/space.js';
import type { ShipView } from '../domain/view.js';
import type { Survey } from './survey.js';

/** A position that a ship of some group could have by itself. */
export type Candidate = ShipPosition & {
  /** The group, by its place in the list of groups. */
  readonly group: number;
  readonly wounds: readonly number[];
};

/** Ships afloat that a view cannot tell apart. */
export type ShipGroup = {
  readonly ships: ShipView[];
  readonly length: number;
  /** The positions in which one of them would be damaged. */
  readonly wounded: Candidate[];
  /** How many open positions one of them could have. */
  openCount: number;
};

/** Groups the ships afloat by length, longest first; under named hits, each damaged ship stands alone. */
export function groupsOf(survey: Survey): ShipGroup[] {
  const afloat = survey.ships.filter(({ status }) => status === 'afloat');
  const areNamed = afloat.some(({ hits }) => hits);
  const groups = new Map<string, ShipGroup>();

  for (const ship of afloat.sort((a, b) => b.length - a.length)) {
    const { length, hits = [] } = ship;
    const own = hits.map((at) => indexOf(survey.rules, at));
    const key = [length, ...own].join();
    if (groups.get(key)?.ships.push(ship)) continue;

    const group: ShipGroup = { ships: [ship], length, wounded: [], openCount: 0 };
    survey.eachWoundedPosition(length, (position, wounds) => {
      const isOwn = wounds.length === own.length && own.every((cell) => wounds.includes(cell));
      if (isOwn || !areNamed) group.wounded.push(candidate(position, groups.size, wounds));
    });
    if (own.length === 0) survey.eachOpenPosition(length, () => group.openCount++);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** A position as a candidate for a group. */
export function candidate(
  { row, column, hull }: ShipPosition,
  group: number,
  wounds: readonly number[],
): Candidate {
  return { row, column, hull, group, wounds };
}

/** For each wound, the candidates that would explain it. */
export function byWound(
  { wounds }: Survey,
  groups: readonly ShipGroup[],
): Map<number, Candidate[]> {
  const through = new Map(wounds.map((wound): [number, Candidate[]] => [wound, []]));
  for (const { wounded } of groups) {
    for (const position of wounded) {
      for (const wound of position.wounds) through.get(wound)?.push(position);
    }
  }
  return through;
}
