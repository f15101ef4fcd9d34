import { ORIENTATIONS, type Orientation } from './geometry.js';
import { ok, refuse, type Result } from './result.js';
import type { Berth, Hull, Space } from './space.js';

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

/** Occupies berths for ships of these lengths, always the same ones, or says why it found none. */
export function pack(space: Space, lengths: readonly number[]): Result<Berth[]> {
  for (const preference of PREFERENCES) {
    const sorted = hullsOf(space, lengths).sort(preference);
    const found = search(space, lengths, () => sorted);
    if (found === 'impossible') return refuse('no-room', 'no legal layout exists');
    if (found !== 'gave up') return ok(found);
  }
  for (const orientation of ORIENTATIONS) {
    const berths = lineUp(space, lengths, orientation);
    if (berths) return ok(berths);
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
): Berth[] | undefined {
  const berths: Berth[] = [];
  for (const length of lengths.toSorted((a, b) => b - a)) {
    const berth = claimFirst(space, space.hull(length, orientation));
    if (!berth) {
      for (const claimed of berths) space.release(claimed);
      return undefined;
    }
    berths.push(berth);
  }
  return berths;
}

function claimFirst(space: Space, hull: Hull): Berth | undefined {
  const { rows, columns } = hull;
  for (let place = 0; place < rows * columns; place++) {
    const berth = isUpright(hull)
      ? { row: place % rows, column: Math.floor(place / rows), hull }
      : { row: Math.floor(place / columns), column: place % columns, hull };
    if (space.occupy(berth)) return berth;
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
): Berth[] | 'impossible' | 'gave up' {
  const hulls = hullsOf(space, lengths);
  const points = space.freePoints();
  const limit = space.effort + EFFORT_PER_SEARCH;
  const waiting = new Uint8Array(Math.max(...lengths) + 1);
  for (const length of lengths) waiting[length]++;
  const berths: Berth[] = [];

  function extend(first: number, spare: number): boolean {
    if (berths.length === lengths.length) return true;
    for (let next = first; spare >= 0 && space.effort < limit; next++) {
      if (!space.isFree(points[next])) continue;
      for (const hull of order(hulls)) {
        const berth = space.berthAt(points[next], hull);
        if (!berth || waiting[hull.length] === 0 || !space.occupy(berth)) continue;
        waiting[hull.length]--;
        berths.push(berth);
        if (extend(next + 1, spare)) return true;
        berths.pop();
        waiting[hull.length]++;
        space.release(berth);
      }
      spare--;
    }
    return false;
  }

  const needed = lengths.reduce((sum, length) => sum + space.hulls(length)[0].points.length, 0);
  if (extend(0, points.length - needed)) return berths;
  return space.effort < limit ? 'impossible' : 'gave up';
}

function hullsOf(space: Space, lengths: readonly number[]): Hull[] {
  return [...new Set(lengths)]
    .flatMap((length) => space.hulls(length))
    .filter((hull) => hull.rows * hull.columns > 0);
}
