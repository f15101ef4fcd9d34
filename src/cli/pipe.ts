import { createInterface } from 'node:readline';
import { waitFor, type SnapshotFrom } from 'xstate';
import { printable } from '../domain/input.js';
import { describeContact } from '../table/words.js';
import { screenOf, type Joining, type Screen, type Table } from '../table/screen.js';
import type { TableInput } from '../session/session.js';
import { helpFor, questionFor, readCommand } from './dialogue.js';
import { drawScreen } from './pages.js';
import { plainCanvas, wrap } from './text.js';

/** Why play stopped. */
export type Ending = 'quit' | 'input ended';

const LONGEST_ECHO = 80;
/** How long a script waits for a server's first word; once in a match, it waits for good. */
const JOINING_MS = 10_000;

/** Plays over plain streams: a transcript with no escape codes, in which blank lines do not count. */
export async function playPiped(table: Table): Promise<Ending> {
  const readline = createInterface({ input: process.stdin, crlfDelay: Infinity });
  const lines = readline[Symbol.asyncIterator]();
  const show = (page: readonly string[], prompt = ''): void => {
    process.stdout.write(['', ...page, prompt].join('\n'));
  };
  const read = async (): Promise<string | undefined> => {
    const next = await lines.next();
    const line = next.done ? undefined : next.value.trim();
    if (line === '') return read();
    process.stdout.write(`${printable(line?.slice(0, LONGEST_ECHO) ?? '')}\n`);
    return line;
  };
  /** Sends an input, and gives the reason if it is refused. */
  const play = async (input: TableInput, before: Screen): Promise<string | undefined> => {
    table.send(input);
    const { refusal } = await nextScreen(table);
    return refusal === before.refusal ? undefined : refusal?.message;
  };

  try {
    for (let mistake: string | undefined; ;) {
      const screen = await nextScreen(table);
      const assumed = mistake === undefined && assumedAnswer(screen);
      if (assumed) {
        if (['placing', 'peeking'].includes(screen.kind)) show(drawScreen(screen, plainCanvas()));
        mistake = await play(assumed, screen);
        continue;
      }

      const { prompt, hint } = questionFor(screen);
      const canvas = plainCanvas();
      show(
        mistake
          ? [mistake]
          : [...drawScreen(screen, canvas), ...(hint ? wrap(hint, canvas.columns) : [])],
        prompt,
      );
      const line = await read();
      if (line === undefined) return 'input ended';

      const command = readCommand(screen, line);
      mistake = command.ok ? undefined : command.error.message;
      // A script's spare lines after the last shot are no mistake.
      if (command.ok ? command.value.type === 'quit' : screen.kind === 'result') return 'quit';
      if (command.ok && command.value.type === 'help') show(helpFor(screen.view.rules));
      if (command.ok && command.value.type === 'play')
        mistake = await play(command.value.input, screen);
    }
  } finally {
    readline.close();
    process.stdin.destroy();
  }
}

/** The next screen that takes an answer, once the referee and the other side have had their say. */
async function nextScreen(table: Table): Promise<Screen> {
  const isDue = (screen: Screen | Joining): boolean =>
    screen.kind !== 'joining' &&
    screen.kind !== 'waiting' &&
    !screen.isBusy &&
    !(screen.may.rematch && screen.rematchAskedBy?.includes(screen.player));
  if (screenOf(table.getSnapshot()).kind === 'joining') {
    const hasHeard = ({ context }: SnapshotFrom<Table>): boolean =>
      context.report !== null || context.contact === 'gone';
    await waitFor(table, hasHeard, { timeout: JOINING_MS }).catch(() => {
      throw new Error('The server does not answer. Try again once it is running.');
    });
  }
  const snapshot = await waitFor(
    table,
    (next) => isDue(screenOf(next)) || next.context.contact === 'gone',
  );
  const screen = screenOf(snapshot);
  if (screen.kind === 'joining' || screen.contact === 'gone')
    throw new Error(describeContact(screen));
  return screen;
}

/** The answer to a screen that only waits for a person, whom a script does not have. */
function assumedAnswer(screen: Screen): TableInput | undefined {
  if (screen.kind === 'placing') return screen.isComplete ? { type: 'PLACING.READY' } : undefined;
  if (screen.kind === 'aiming' || screen.kind === 'result') return undefined;
  return { type: screen.kind === 'peeking' ? 'BACK' : 'CONTINUE' };
}
