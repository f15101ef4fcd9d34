import { axisLabel, type Coordinate } from '../domain/coordinate.js';
import type { Mark } from '../hotSeat/marks.js';
import type { Canvas, Style } from './canvas.js';
import { flow } from './text.js';

const SYMBOLS: Readonly<Record<Mark, [symbol: string, style: Style, meaning: string]>> = {
  unfired: ['·', 'blue', 'water'],
  clear: ['-', 'dim', 'ruled out'],
  ship: ['■', 'green', 'ship'],
  miss: ['o', 'cyan', 'miss'],
  hit: ['X', ['yellow', 'bold'], 'hit'],
  sunk: ['#', ['red', 'bold'], 'sunk'],
};

const LABEL_WIDTH = 2;
/** The lines that a page needs besides a grid's rows. */
const OTHER_LINES = 12;
const FEWEST_ROWS = 10;

/** How many rows and columns of a board a canvas can show at once. */
export function windowOf(
  marks: readonly Mark[][],
  canvas: Canvas,
): [rows: number, columns: number] {
  const [rows, columns] = [marks.length, marks[0].length];
  if (canvas.rows === Infinity) return [rows, columns];
  return [
    Math.min(rows, Math.max(FEWEST_ROWS, canvas.rows - OTHER_LINES)),
    Math.min(columns, Math.floor((canvas.columns - LABEL_WIDTH) / cellWidth(columns))),
  ];
}

/** A labelled grid with the last shot in brackets; if it is too large, the part around `focus`. */
export function drawGrid(
  marks: readonly Mark[][],
  canvas: Canvas,
  last?: Coordinate,
  focus = last,
): string[] {
  const [height, width] = windowOf(marks, canvas);
  const rows = around(focus?.row, height, marks.length);
  const columns = around(focus?.column, width, marks[0].length);
  const cell = cellWidth(marks[0].length);
  const pad = ' '.repeat(cell - 3);

  const header = columns.map((column) => `${column + 1} `.padStart(cell)).join('');
  const lines = rows.map((row) => {
    const cells = columns.map((column) => {
      const [symbol, style] = SYMBOLS[marks[row][column]];
      const mark = canvas.paint(style, symbol);
      return last?.row === row && last.column === column ? `${pad}[${mark}]` : `${pad} ${mark} `;
    });
    return axisLabel({}, 'row', row).padStart(LABEL_WIDTH) + cells.join('');
  });
  return [' '.repeat(LABEL_WIDTH) + header, ...lines];
}

/** What the marks that are on these grids mean. */
export function drawLegend(grids: readonly Mark[][][], canvas: Canvas): string[] {
  const used = new Set<string>(grids.flat(2));
  const entries = Object.entries(SYMBOLS)
    .filter(([mark]) => used.has(mark))
    .map(([, [symbol, style, meaning]]) => `${canvas.paint(style, symbol)} ${meaning}`);
  const wasFiredAt = ['miss', 'hit', 'sunk'].some((mark) => used.has(mark));
  return flow(wasFiredAt ? [...entries, '[ ] last shot'] : entries, canvas.columns, '   ');
}

function cellWidth(columns: number): number {
  return Math.max(3, String(columns).length + 1);
}

function around(centre = 0, count: number, total: number): number[] {
  const first = Math.max(0, Math.min(centre - Math.floor(count / 2), total - count));
  return Array.from({ length: count }, (_, index) => first + index);
}
