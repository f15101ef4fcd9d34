import { axisLabel, type Coordinate } from '../domain/coordinate.js';
import { indexOf, isOnBoard, orientationOf } from '../domain/geometry.js';
import type { Rules } from '../domain/rules.js';
import { marksOf, type Mark, type Preview, type Waters } from '../table/marks.js';
import { flow, type Canvas, type Style } from './text.js';

/** A grid, and what is drawn over it. */
export type Grid = {
  readonly rules: Rules;
  readonly waters: Waters;
  /** The latest shots; a transcript brackets only one. */
  readonly last?: readonly Coordinate[];
  readonly cursor?: Coordinate;
  /** The cells chosen for a volley. */
  readonly marked?: readonly Coordinate[];
  /** What to keep in sight, if the grid cannot be shown whole. */
  readonly focus?: Coordinate;
  readonly preview?: Preview;
};

/** What is drawn on each side of a cell's symbol. */
type Sides = readonly [left: string, right: string];

const SYMBOLS: Readonly<Record<Mark, [symbol: string, style: Style, meaning: string]>> = {
  unfired: ['·', 'blue', 'water'],
  clear: ['-', 'dim', 'ruled out'],
  ship: ['■', 'green', 'ship'],
  miss: ['o', 'cyan', 'miss'],
  hit: ['X', ['yellow', 'bold'], 'hit'],
  sunk: ['#', ['red', 'bold'], 'sunk'],
};

const MARKED: [symbol: string, style: Style] = ['+', ['magenta', 'bold']];

/** The outline of a ship's first, middle and last cells. */
const HULLS = {
  horizontal: ['(═', '══', '═)'],
  vertical: ['╭╮', '││', '╰╯'],
};

/** How many columns of a board a canvas can show at once. */
export function columnsThatFit(rules: Rules, canvas: Canvas): number {
  const room = Math.floor((canvas.columns - labelWidth(rules)) / cellWidth(rules));
  return canvas.rows === Infinity ? rules.columns : Math.max(1, Math.min(rules.columns, room));
}

/** A labelled grid of at most `height` rows. */
export function drawGrid(grid: Grid, canvas: Canvas, height: number): string[] {
  const { rules, waters, last = [], cursor, preview, marked = [] } = grid;
  const focus = grid.focus ?? cursor ?? last.at(-1);
  const marks = marksOf(rules, waters);
  const rows = around(focus?.row, Math.min(height, rules.rows), rules.rows);
  const columns = around(focus?.column, columnsThatFit(rules, canvas), rules.columns);
  const width = cellWidth(rules);

  // A transcript is read by programs too, so only a terminal's ships have outlines.
  const sides = canvas.rows === Infinity ? new Map<number, Sides>() : outlines(grid, canvas);
  for (const at of last) sides.set(indexOf(rules, at), ['[', ']']);
  if (cursor) sides.set(indexOf(rules, cursor), ['>', '<']);
  const previewed = preview?.cells.filter((at) => isOnBoard(rules, at)) ?? [];
  const ghost = new Set(previewed.map((at) => indexOf(rules, at)));

  const aimed = new Set(marked.map((at) => indexOf(rules, at)));

  const drawCell = (at: Coordinate): string => {
    const [cell, mark] = [indexOf(rules, at), marks[at.row][at.column]];
    const [symbol, style]: readonly [string, Style, ...unknown[]] =
      ghost.has(cell) && mark === 'unfired'
        ? [preview?.refusal ? '×' : '□', preview?.refusal ? 'red' : 'green']
        : aimed.has(cell)
          ? MARKED
          : SYMBOLS[mark];
    const [left, right] = sides.get(cell) ?? [' ', ' '];
    const text =
      left === '>'
        ? canvas.paint('inverse', left + symbol + right)
        : left + canvas.paint(style, symbol) + right;
    return ' '.repeat(width - 3) + text;
  };

  const label = (text: string): string => text.padStart(labelWidth(rules));
  const header = columns.map((column) => `${axisLabel(rules, 'column', column)} `.padStart(width));
  return [
    label('') + header.join(''),
    ...rows.map(
      (row) =>
        label(axisLabel(rules, 'row', row)) +
        columns.map((column) => drawCell({ row, column })).join(''),
    ),
  ];
}

/** What the marks that are on these grids mean. */
export function drawLegend(grids: readonly Grid[], canvas: Canvas): string[] {
  const used = new Set<string>(grids.flatMap(({ rules, waters }) => marksOf(rules, waters).flat()));
  const entries = Object.entries(SYMBOLS)
    .filter(([mark]) => used.has(mark))
    .map(([, [symbol, style, meaning]]) => `${canvas.paint(style, symbol)} ${meaning}`);
  if (grids.some(({ marked }) => marked?.length))
    entries.push(`${canvas.paint(MARKED[1], MARKED[0])} marked`);
  const wasFiredAt = ['miss', 'hit', 'sunk'].some((mark) => used.has(mark));
  return flow(wasFiredAt ? [...entries, '[ ] last shot'] : entries, canvas.columns, '   ');
}

/** Draws round each ship in sight, so that two that touch can be told apart without colour. */
function outlines({ rules, waters }: Grid, { paint }: Canvas): Map<number, Sides> {
  const sides = new Map<number, Sides>();
  for (const { cells, status } of waters.ships) {
    cells?.forEach((at, place) => {
      const part = place === 0 ? 0 : place < cells.length - 1 ? 1 : 2;
      const [left, right] = cells.length === 1 ? '()' : HULLS[orientationOf(cells)][part];
      const style = status === 'sunk' ? 'red' : 'green';
      sides.set(indexOf(rules, at), [paint(style, left), paint(style, right)]);
    });
  }
  return sides;
}

function labelWidth(rules: Rules): number {
  return Math.max(2, axisLabel(rules, 'row', rules.rows - 1).length);
}

function cellWidth(rules: Rules): number {
  return Math.max(3, axisLabel(rules, 'column', rules.columns - 1).length + 1);
}

function around(centre = 0, count: number, total: number): number[] {
  const first = Math.max(0, Math.min(centre - Math.floor(count / 2), total - count));
  return Array.from({ length: count }, (_, index) => first + index);
}
