import { memo, type JSX } from 'react';
import { formatCell, type Coordinate } from '../../domain/coordinate.js';
import type { Rules } from '../../domain/rules.js';
import { marksOf, type Mark, type Waters } from '../../table/marks.js';

/** How a cell looks, and the name of the ship on it, if that is known. */
export type CellLook = { mark: Mark; ship?: string };

const WORDS: Readonly<Record<Mark, string>> = {
  unfired: 'not fired at',
  clear: 'ruled out',
  ship: 'ship',
  miss: 'miss',
  hit: 'hit',
  sunk: 'sunk',
};

/** The look of every cell, by row and column. */
export function looksOf(rules: Rules, waters: Waters): CellLook[][] {
  const looks = marksOf(rules, waters).map((row) => row.map((mark): CellLook => ({ mark })));
  for (const { name, cells, hits } of waters.ships) {
    for (const { row, column } of cells ?? hits ?? []) looks[row][column].ship = name;
  }
  return looks;
}

/** The cell of a grid that an element is, if it is one. */
export function cellOf(element: EventTarget | null): Coordinate | undefined {
  const [row, column] = (element instanceof HTMLElement && element.dataset.at?.split(' ')) || [];
  return row ? { row: Number(row), column: Number(column) } : undefined;
}

type RowProps = {
  rules: Rules;
  row: number;
  looks: readonly CellLook[];
  /** The columns of the cells that are aimed at. */
  selected: readonly number[];
  tabStop: number | undefined;
};

/** A row of cells, drawn again only when one of them changes: a board may have ten thousand. */
export const Row = memo(
  function Row({ rules, row, looks, selected, tabStop }: RowProps): JSX.Element {
    return (
      <div role="row">
        {looks.map(({ mark, ship }, column) => {
          const name = formatCell(rules, { row, column });
          return (
            <div
              key={column}
              role="gridcell"
              data-cell={name}
              data-at={`${row} ${column}`}
              data-mark={mark}
              aria-label={[name, WORDS[mark], ship].filter(Boolean).join(', ')}
              data-ship={
                mark === 'hit' && rules.hits ? ship?.replace(/^(..).*?(\d*)$/u, '$1$2') : undefined
              }
              aria-disabled={mark === 'miss' || mark === 'hit' || mark === 'sunk' || undefined}
              aria-selected={selected.includes(column) || undefined}
              tabIndex={column === tabStop ? 0 : -1}
            />
          );
        })}
      </div>
    );
  },
  (old, next) =>
    old.tabStop === next.tabStop &&
    old.selected.join() === next.selected.join() &&
    old.looks.every(
      ({ mark, ship }, column) =>
        mark === next.looks[column].mark && ship === next.looks[column].ship,
    ),
);
