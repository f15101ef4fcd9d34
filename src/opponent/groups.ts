import { indexOf } from '../domain/geometry.js';
import type { ShipView } from '../domain/view.js';
import type { Run, Survey } from './survey.js';

/** Ships that a view cannot tell apart, and where one of them could lie by itself. */
export type ShipGroup = {
  readonly ships: ShipView[];
  readonly length: number;
  /** Each berth in which it would be damaged, with its cells and the count of its wounds. */
  readonly wounded: { readonly run: Run; readonly cells: number[]; readonly count: number }[];
  /** Where it could lie undamaged. */
  readonly openRuns: readonly Run[];
};

/** Groups ships by length, in their own order; under named hits, each damaged ship stands alone. */
export function groupsOf(survey: Survey, ships: readonly ShipView[]): ShipGroup[] {
  const areNamed = ships.some(({ hits }) => hits);
  const kinds = new Map<string, ShipGroup>();
  for (const ship of ships) {
    const { length, hits = [] } = ship;
    const own = hits.map((at) => indexOf(survey.rules, at));
    const key = [length, ...own].join();
    if (kinds.get(key)?.ships.push(ship)) continue;

    const wounded: ShipGroup['wounded'] = [];
    survey.eachWoundedPosition(length, (run, count) => {
      const cells = Array.from({ length }, (_, place) => run.first + place * run.step);
      const isOwn = count === own.length && own.every((cell) => cells.includes(cell));
      if (isOwn || !areNamed) wounded.push({ run, cells, count });
    });
    const openRuns = own.length > 0 ? [] : survey.openRuns;
    kinds.set(key, { ships: [ship], length, wounded, openRuns });
  }
  return [...kinds.values()];
}
