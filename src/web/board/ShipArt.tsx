import type { JSX } from 'react';
import type { ShipSpec } from '../../domain/fleet.js';
import type { Orientation } from '../../domain/geometry.js';

/** The side of a cell, in the drawing's units. */
const CELL = 40;

/** A ship seen from above, as long as its cells, with its bow to the right or down. */
export function ShipArt({
  ship,
  orientation = 'horizontal',
}: {
  ship: ShipSpec;
  orientation?: Orientation;
}): JSX.Element {
  const size = ship.length * CELL;
  const isUpright = orientation === 'vertical';
  return (
    <svg
      className={`ship-art ${orientation}`}
      viewBox={isUpright ? `0 0 ${CELL} ${size}` : `0 0 ${size} ${CELL}`}
      aria-hidden
    >
      <g transform={isUpright ? 'matrix(0 1 1 0 0 0)' : undefined}>{bodyOf(ship)(size)}</g>
    </svg>
  );
}

type Body = (size: number) => JSX.Element;

function bodyOf({ name, length }: ShipSpec): Body {
  if (length === 1) return boat;
  if (/submarine/i.test(name)) return submarine;
  return /carrier/i.test(name) && length > 3 ? carrier : warship;
}

const boat: Body = () => (
  <>
    <path className="hull" d="M6 12H20Q32 13 37 20Q32 27 20 28H6Q3 20 6 12Z" />
    <rect className="house" x="11" y="15.5" width="12" height="9" rx="2.5" />
    <path className="glass" d="M20 17.5v5" />
  </>
);

const submarine: Body = (size) => (
  <>
    <path className="hull dark" d={`M6 11l9 7v4l-9 7zM${size - 30} 7h6v26h-6z`} />
    <path
      className="hull dark"
      d={`M4 20Q18 11 40 11H${size - 20}Q${size - 4} 12 ${size - 4} 20T${size - 20} 29H40Q18 29 4 20Z`}
    />
    <path className="marking" d={`M22 20H${size - 14}`} />
    <rect className="house" x={size / 2 - 6} y="15" width="26" height="10" rx="5" />
    <circle className="fitting" cx={size / 2 + 13} cy="20" r="2" />
  </>
);

const carrier: Body = (size) => (
  <>
    <path
      className="hull"
      d={`M4 10L22 5H${size - 50}L${size - 5} 13V27L${size - 50} 35H22L4 30Z`}
    />
    <path className="runway" d={`M8 14H${size - 9}V26H8Z`} />
    <path className="marking" strokeDasharray="8 6" d={`M13 20H${size - 12}`} />
    <rect className="house" x={size / 2} y="27" width="32" height="9" rx="2" />
    <circle className="fitting" cx={size / 2 + 9} cy="31.5" r="2.2" />
    {[32, 50, 68].map((x) => (
      <path key={x} className="fitting" d={`M${x} 6l11 3.5l-11 3.5l2.5-3.5z`} />
    ))}
  </>
);

const warship: Body = (size) => {
  const middle = size / 2 - 4;
  const reach = size > 2 * CELL ? 19 : 11;
  const turrets: number[] = [];
  for (let offset = reach + 11; middle + offset < size - 17; offset += 24)
    turrets.push(offset, -offset);
  return (
    <>
      <path
        className="hull"
        d={`M12 8H${size - 34}Q${size - 14} 9 ${size - 2} 20Q${size - 14} 31 ${size - 34} 32H12Q3 31 3 20T12 8Z`}
      />
      <path
        className="deck"
        d={`M13 11H${size - 34}Q${size - 18} 12 ${size - 8} 20Q${size - 18} 28 ${size - 34} 29H13Q6 28 6 20T13 11Z`}
      />
      <rect className="house" x={middle - reach} y="13" width={2 * reach} height="14" rx="4" />
      <path className="glass" d={`M${middle + reach - 4} 16v8`} />
      <circle className="fitting" cx={middle - reach + 7} cy="20" r="3.2" />
      {reach > 11 && <circle className="fitting" cx={middle - 2} cy="20" r="3.2" />}
      {turrets.map((offset) => (
        <g
          key={offset}
          transform={`translate(${middle + offset} 20) scale(${Math.sign(offset)} 1)`}
        >
          <path className="gun" d="M3 -1.8h9M3 1.8h9" />
          <circle className="house" r="5" />
        </g>
      ))}
    </>
  );
};
