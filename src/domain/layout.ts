import type { Ship } from './fleet.js';
import { orientationOf, type Sea } from './geometry.js';
import { pack, search } from './pack.js';
import type { Placement } from './placement.js';
import { shuffled, type Random } from './random.js';
import { ok, refuse, type Result } from './result.js';
import { Space, type ShipPosition } from './space.js';

// Enough for some 10,000 tries at the classic fleet, of which one in twenty suits `house`.
const EFFORT_FOR_UNIFORM = 400_000;
const MOVES_PER_SHIP = 200;

/** Draws placements for the ships not yet placed, around those that are. */
export function drawLayout(sea: Sea, fleet: readonly Ship[], random: Random): Result<Placement[]> {
  const space = new Space(sea);
  for (const { length, cells } of fleet) {
    if (cells) space.occupy({ ...cells[0], hull: space.hull(length, orientationOf(cells)) });
  }

  const ships = fleet.filter((ship) => !ship.cells).sort((a, b) => b.length - a.length);
  const lengths = ships.map((ship) => ship.length);
  const positions = drawUniformly(space, lengths, random) ?? drawCrowded(space, lengths, random);
  if (!positions.ok) {
    return refuse(
      'no-room',
      `No room was found for the remaining ships: ${positions.error.message}.`,
    );
  }
  return ok(
    positions.value.map(({ row, column, hull }, index) => ({
      ship: ships[index].name,
      from: { row, column },
      orientation: hull.orientation,
    })),
  );
}

/** Starts over at the first clash. Retrying only the clashing ship would favour some layouts. */
function drawUniformly(
  space: Space,
  lengths: readonly number[],
  random: Random,
): Result<ShipPosition[]> | undefined {
  while (space.effort < EFFORT_FOR_UNIFORM) {
    const positions: ShipPosition[] = [];
    for (const length of lengths) {
      const position = anyPosition(space, length, random);
      if (!space.occupy(position)) break;
      positions.push(position);
    }
    if (positions.length === lengths.length) return ok(positions);
    for (const position of positions) space.release(position);
  }
  return undefined;
}

/** Packs the ships by search, then moves them about at random so that they do not huddle. */
function drawCrowded(
  space: Space,
  lengths: readonly number[],
  random: Random,
): Result<ShipPosition[]> {
  const found = search(space, lengths, (hulls) => shuffled(hulls, random));
  // The last resort is the search that accepted the rules, so an empty board never fails.
  const packed = Array.isArray(found) ? ok(found) : pack(space, lengths);
  if (!packed.ok) return packed;

  // Back in the order of `lengths`, with ships of equal length dealt out at random.
  const positions = shuffled(packed.value, random).sort((a, b) => b.hull.length - a.hull.length);
  for (let move = 0; move < MOVES_PER_SHIP * positions.length; move++) {
    const ship = move % positions.length;
    const elsewhere = anyPosition(space, lengths[ship], random);
    space.release(positions[ship]);
    if (space.occupy(elsewhere)) positions[ship] = elsewhere;
    else space.occupy(positions[ship]);
  }
  return ok(positions);
}

function anyPosition(space: Space, length: number, random: Random): ShipPosition {
  const hulls = space.hulls(length);
  let choice = random(hulls.reduce((sum, { rows, columns }) => sum + rows * columns, 0));
  let hull = hulls[0];
  if (choice >= hull.rows * hull.columns) {
    choice -= hull.rows * hull.columns;
    hull = hulls[1];
  }
  return { row: Math.floor(choice / hull.columns), column: choice % hull.columns, hull };
}
