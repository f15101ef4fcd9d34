import { createInterface } from 'node:readline';
import { waitFor } from 'xstate';
import { printable } from '../domain/input.js';
import type { TableInput } from '../table/input.js';
import type { Screen } from '../table/screen.js';
import { screenOf, type Joining, type TableActor } from '../table/screenOf.js';
import { describeContact } from '../table/words.js';
import { helpFor, obey, questionFor, tipFor } from './dialogue.js';
import { drawScreen } from './pages.js';
import { briefReview } from './review.js';
import { plainCanvas, wrap } from './text.js';

/** Why play stopped. */
export type Ending = 'quit' | 'input ended';

const LONGEST_ECHO = 80;
const UTF_16 = 'The input has zero bytes in it, as text in UTF-16 does. Save the script as UTF-8.';

/** Plays over plain streams: a transcript with no escape codes, in which blank lines do not count. */
export async function playPiped(table: TableActor, saved: () => Promise<void>): Promise<Ending> {
  const readline = createInterface({ input: process.stdin, crlfDelay: Infinity });
  const lines = readline[Symbol.asyncIterator]();
  const show = (page: readonly string[], prompt = ''): void => {
    process.stdout.write(['', ...page, prompt].join('\n'));
  };
  const read = async (): Promise<string | undefined> => {
    const next = await lines.next();
    const line = next.done ? undefined : next.value.trim();
    if (line === '') return read();
    if (line?.includes('\0')) throw new Error(UTF_16);
    process.stdout.write(`${printable(line?.slice(0, LONGEST_ECHO) ?? '')}\n`);
    return line;
  };

  try {
    for (let before: Screen | undefined, mistake: string | undefined; ;) {
      const screen = await nextScreen(table);
      await saved();
      if (before && screen.refusal !== before.refusal) mistake ??= screen.refusal?.message;
      before = screen;

      const canvas = plainCanvas();
      const assumed = mistake === undefined && assumedAnswer(screen);
      if (assumed) {
        if (['placing', 'peeking'].includes(screen.kind)) show(drawScreen(screen, canvas));
        table.send(assumed);
        continue;
      }

      const { prompt, hint } = questionFor(screen);
      const hints = [tipFor(screen), hint].flatMap((text) =>
        text ? wrap(text, canvas.columns) : [],
      );
      show(mistake ? [mistake] : [...drawScreen(screen, canvas), ...hints], prompt);
      const line = await read();
      if (line === undefined) return 'input ended';

      mistake = undefined;
      const endings: Ending[] = [];
      obey(screen, line, {
        play: (input) => table.send(input),
        // A script's spare lines after the last shot are no mistake.
        refuse: (reason) => (screen.kind === 'result' ? endings.push('quit') : (mistake = reason)),
        look: () => undefined,
        help: () => show(helpFor(screen.view.rules)),
        review: (result) => show(briefReview(result)),
        quit: () => endings.push('quit'),
      });
      if (endings.length > 0) return endings[0];
    }
  } finally {
    readline.close();
    process.stdin.destroy();
  }
}

/** The next screen that takes an answer, once the referee and the other side have had their say. */
async function nextScreen(table: TableActor): Promise<Screen> {
  const isDue = (screen: Screen | Joining): boolean => {
    if (screen.contact === 'gone') return true;
    // A script waits only so long for a server's first word; once in a match, it waits for good.
    if (screen.kind === 'joining') return screen.isOverdue;
    const hasAsked = screen.may.rematch && screen.rematchAskedBy?.includes(screen.player);
    return screen.kind !== 'waiting' && !screen.isBusy && !hasAsked;
  };
  const screen = screenOf(await waitFor(table, (next) => isDue(screenOf(next))));
  if (screen.contact === 'gone') throw new Error(describeContact(screen));
  if (screen.kind !== 'joining') return screen;
  throw new Error(
    screen.reason
      ? 'The match cannot be opened for now.'
      : 'The server does not answer. Try again once it is running.',
  );
}

/** The answer to a screen that only waits for a person, whom a script does not have. */
function assumedAnswer(screen: Screen): TableInput | undefined {
  if (screen.kind === 'placing') return screen.isComplete ? { type: 'PLACING.READY' } : undefined;
  if (screen.kind === 'aiming' || screen.kind === 'result') return undefined;
  return { type: screen.kind === 'peeking' ? 'BACK' : 'CONTINUE' };
}
