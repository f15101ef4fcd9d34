import type { JSX } from 'react';
import type { Cell } from '../../domain/board.js';
import { percent } from '../../review/verdict.js';

type Props = { odds: readonly (readonly number[])[]; cells: readonly (readonly Cell[])[] };

/** A larger board has too many cells to print a figure in each. */
const MOST_FIGURES = 26 * 26;
const CELL = 10;

/** Each open cell's chance, as a figure on a ground of that brightness, or as a square of that area. */
export function HeatMap({ odds, cells }: Props): JSX.Element {
  const [rows, columns] = [odds.length, odds[0].length];
  const open = odds.flatMap((chances, row) =>
    chances.flatMap((chance, column) =>
      chance > 0 && cells[row][column] === 'unfired'
        ? { x: CELL * column, y: CELL * row, chance }
        : [],
    ),
  );
  const top = open.reduce((most, { chance }) => Math.max(most, chance), 0);
  const squareOf = ({ x, y, chance }: (typeof open)[number]): string => {
    const half = (CELL / 2) * Math.sqrt(chance / top);
    return `M${x + CELL / 2 - half} ${y + CELL / 2 - half}h${2 * half}v${2 * half}h${-2 * half}z`;
  };
  return (
    <svg className="overlay heat" viewBox={`0 0 ${CELL * columns} ${CELL * rows}`} aria-hidden>
      {rows * columns > MOST_FIGURES ? (
        <path d={open.map(squareOf).join('')} />
      ) : (
        open.map(({ x, y, chance }) => (
          <g key={`${x} ${y}`} transform={`translate(${x} ${y})`}>
            <rect width={CELL} height={CELL} opacity={chance / top} />
            <text x="5" y="6.5">
              {percent(chance)}
            </text>
          </g>
        ))
      )}
    </svg>
  );
}
