import type { Coordinate } from '../domain/coordinate.js';
import { line, margin } from '../domain/geometry.js';
import type { Hull } from '../domain/space.js';
import { candidate, groupsOf, type Candidate, type ShipGroup } from './groups.js';
import type { Survey } from './survey.js';

const NO_WOUNDS: readonly number[] = [];

/** The hidden ships, and every position that each could have by itself. */
export class Puzzle {
  /** Work done so far. Searches are bounded by it, not by a clock, so that a seed repeats. */
  effort = 0;
  readonly survey: Survey;
  readonly groups: readonly ShipGroup[];
  readonly shipCount: number;
  /** For each group, its open positions. */
  readonly open: readonly (readonly Candidate[])[];
  /** Two numbers for each cell, which any step of a search may overwrite. */
  readonly scratch: readonly [Float64Array, Float64Array];

  readonly #footprints = new Map<Hull, readonly Coordinate[]>();

  constructor(survey: Survey, groups: readonly ShipGroup[] = groupsOf(survey)) {
    const size = survey.rules.rows * survey.rules.columns;
    this.survey = survey;
    this.groups = groups;
    this.shipCount = groups.flatMap(({ ships }) => ships).length;
    this.scratch = [new Float64Array(size), new Float64Array(size)];
    this.open = groups.map(({ length, openCount }, group) => {
      const open: Candidate[] = [];
      if (openCount === 0) return open;
      survey.eachOpenPosition(length, (position) =>
        open.push(candidate(position, group, NO_WOUNDS)),
      );
      return open;
    });
  }

  /** The cells that a ship keeps all others off, counted from its first one. */
  footprintOf(hull: Hull): readonly Coordinate[] {
    let footprint = this.#footprints.get(hull);
    if (!footprint) {
      const sea = { ...this.survey.rules, rows: hull.length + 2, columns: hull.length + 2 };
      const cells = line({ row: 1, column: 1 }, hull.orientation, hull.length);
      footprint = [...cells, ...margin(sea, cells)].map(({ row, column }) => ({
        row: row - 1,
        column: column - 1,
      }));
      this.#footprints.set(hull, footprint);
    }
    return footprint;
  }
}
