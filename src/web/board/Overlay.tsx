import type { JSX, ReactNode } from 'react';
import type { Coordinate } from '../../domain/coordinate.js';
import type { Orientation } from '../../domain/geometry.js';

type Props = {
  className: string;
  at: Coordinate;
  length?: number;
  orientation?: Orientation;
  children?: ReactNode;
};

/** Something drawn over a cell of a grid, or over a line of them. */
export function Overlay({ className, at, length = 1, orientation, children }: Props): JSX.Element {
  const [rows, columns] = orientation === 'vertical' ? [length, 1] : [1, length];
  const style = {
    top: cells(at.row),
    left: cells(at.column),
    height: cells(rows),
    width: cells(columns),
  };
  return (
    <div className={`overlay ${className}`} style={style}>
      {children}
    </div>
  );
}

function cells(count: number): string {
  return `calc(${count} * var(--cell))`;
}
