import { styleText } from 'node:util';

/** A colour or weight of text. */
export type Style = Parameters<typeof styleText>[0];

/** The room that a page has, and whether it may use colour. */
export type Canvas = {
  readonly columns: number;
  /** Infinite when the output scrolls, so that nothing need be left out. */
  readonly rows: number;
  readonly paint: (style: Style, text: string) => string;
};

/** Draws a page to fit a canvas. */
export type Page = (canvas: Canvas) => string[];

const USUAL = { columns: 80, rows: 24 };

/** Output that may not be a terminal: no escape codes and no height. */
export function plainCanvas(): Canvas {
  return {
    columns: process.stdout.columns || USUAL.columns,
    rows: Infinity,
    paint: (_, text) => text,
  };
}

/** The terminal as it is now. */
export function terminalCanvas(): Canvas {
  const plain = plainCanvas();
  return {
    columns: plain.columns,
    rows: process.stdout.rows || USUAL.rows,
    paint: process.env.NO_COLOR ? plain.paint : (style, text) => styleText(style, text),
  };
}
