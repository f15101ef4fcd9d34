import { ORIENTATIONS, type Orientation } from './geometry.js';
import { ok, refuse, type Result } from './result.js';
import type { ShipPosition, Hull, Space } from './space.js';

/** Decides in which order a search tries hulls at a point. */
type Order = (hulls: readonly Hull[]) => readonly Hull[];

const EFFORT_PER_SEARCH = 1_500_000;

const isUpright = (hull: Hull): number => Number(hull.orientation === 'vertical');

// A backtracking search that starts badly rarely recovers, so several short ones beat a long one.
const PREFERENCES: readonly ((a: Hull, b: Hull) => number)[] = [
  (a, b) => b.length - a.length || isUpright(a) - isUpright(b),
  (a, b) => b.length - a.length || isUpright(b) - isUpright(a),
  (a, b) => isUpright(a) - isUpright(b) || b.length - a.length,
  (a, b) => isUpright(b) - isUpright(a) || b.length - a.length,
];

/** Occupies positions for ships of these lengths, always the same ones, or says why it found none. */
export function pack(space: Space, lengths: readonly number[]): Result<ShipPosition[]> {
  for (const preference of PREFERENCES) {
    const sorted = hullsOf(space, lengths).sort(preference);
    const found = search(space, lengths, () => sorted);
    if (found === 'impossible') return refuse('no-room', 'no legal layout exists');
    if (found !== 'gave up') return ok(found);
  }
  for (const orientation of ORIENTATIONS) {
    const positions = lineUp(space, lengths, orientation);
    if (positions) return ok(positions);
  }
  return refuse('no-room', 'the search for a layout gave up, though one may exist');
}

/**
 * Lays all the ships one way, longest first, each in the first lane that has room. Long ships that
 * fit only side by side defeat a search, which soon lays one across the others' lanes.
 */
function lineUp(
  space: Space,
  lengths: readonly number[],
  orientation: Orientation,
): ShipPosition[] | undefined {
  const positions: ShipPosition[] = [];
  for (const length of lengths.toSorted((a, b) => b - a)) {
    const position = claimFirst(space, space.hull(length, orientation));
    if (!position) {
      for (const claimed of positions) space.release(claimed);
      return undefined;
    }
    positions.push(position);
  }
  return positions;
}

function claimFirst(space: Space, hull: Hull): ShipPosition | undefined {
  const { rows, columns } = hull;
  for (let place = 0; place < rows * columns; place++) {
    const position = isUpright(hull)
      ? { row: place % rows, column: Math.floor(place / rows), hull }
      : { row: Math.floor(place / columns), column: place % columns, hull };
    if (space.occupy(position)) return position;
  }
  return undefined;
}

/**
 * Sweeps the free points in order: each one either starts a ship or stays empty. Only so many can
 * stay empty before the other ships run out of room, which cuts most dead ends short.
 */
export function search(
  space: Space,
  lengths: readonly number[],
  order: Order,
): ShipPosition[] | 'impossible' | 'gave up' {
  const hulls = hullsOf(space, lengths);
  const points = space.freePoints();
  const limit = space.effort + EFFORT_PER_SEARCH;
  const waiting = new Uint8Array(Math.max(...lengths) + 1);
  for (const length of lengths) waiting[length]++;
  const positions: ShipPosition[] = [];

  function extend(first: number, spare: number): boolean {
    if (positions.length === lengths.length) return true;
    for (let next = first; spare >= 0 && space.effort < limit; next++) {
      if (!space.isFree(points[next])) continue;
      for (const hull of order(hulls)) {
        const position = space.positionAt(points[next], hull);
        if (!position || waiting[hull.length] === 0 || !space.occupy(position)) continue;
        waiting[hull.length]--;
        positions.push(position);
        if (extend(next + 1, spare)) return true;
        positions.pop();
        waiting[hull.length]++;
        space.release(position);
      }
      spare--;
    }
    return false;
  }

  const needed = lengths.reduce((sum, length) => sum + space.hulls(length)[0].points.length, 0);
  if (extend(0, points.length - needed)) return positions;
  return space.effort < limit ? 'impossible' : 'gave up';
}

function hullsOf(space: Space, lengths: readonly number[]): Hull[] {
  return [...new Set(lengths)]
    .flatMap((length) => space.hulls(length))
    .filter((hull) => hull.rows * hull.columns > 0);
}
