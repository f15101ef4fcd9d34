import { styleText } from 'node:util';
import { renderUnicodeCompact } from 'uqr';

/** A QR code with dark squares on a light ground, whatever the terminal's own colours. */
export function qrCode(text: string): string {
  const draw = (invert: boolean): string => renderUnicodeCompact(text, { border: 2, invert });
  if (process.stdout.isTTY && process.stdout.hasColors()) {
    return draw(false).replace(/.+/g, (line) => styleText(['whiteBright', 'bgBlack'], line));
  }
  // Without colours of its own, only the reader can tell which of the two is right.
  return ['On a dark background:', draw(false), 'On a light background:', draw(true)].join('\n');
}
