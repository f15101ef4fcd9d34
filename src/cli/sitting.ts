import { constants } from 'node:os';
import { printable } from '../domain/input.js';
import type { HotSeat } from '../hotSeat/hotSeat.js';
import { plainCanvas } from './canvas.js';
import { Failure } from './failure.js';
import { drawScreen } from './pages.js';
import { openPipe } from './pipe.js';
import { Play } from './play.js';
import type { SaveFile } from './saveFile.js';
import { Terminal } from './terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const KILLED_BY_SIGNAL = 128;

/** Holds a sitting on standard input and output, and leaves them in order however it ends. */
export async function sit(seat: HotSeat, file: SaveFile): Promise<void> {
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';
  const console = isInteractive ? new Terminal() : openPipe();
  const isOver = (): boolean => seat.getSnapshot().kind === 'result';

  let isOpen = true;
  const leave = (): void => {
    if (!isOpen) return;
    isOpen = false;
    console.close();
    const kept = isInteractive && isOver() ? drawScreen(seat.getSnapshot(), plainCanvas()) : [];
    if (file.isSaved) {
      const next = isOver() ? 'To see it again: battleship replay' : 'To go on: battleship resume';
      kept.push(`The match is saved. ${next} ${shellWord(file.path)}`);
    }
    process.stdout.write(kept.map((line) => `${line}\n`).join(''));
    if (isInteractive && file.warning) process.stderr.write(`${file.warning}\n`);
  };
  process.on('exit', leave);
  for (const signal of SIGNALS) {
    process.on(signal, () => process.exit(KILLED_BY_SIGNAL + constants.signals[signal]));
  }

  const ending = await new Play(seat, console, file).run().finally(leave);
  if (ending === 'input ended' && !isOver()) throw new Failure('Input ended before the match did.');
}

function shellWord(path: string): string {
  return /^[\w./:\\-]+$/.test(path) ? path : `"${printable(path)}"`;
}
