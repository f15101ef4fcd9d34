import { isatty } from 'node:tty';
import { formatLink } from '../connection/link.js';
import { playersHere } from '../referee/seats.js';
import type { Source } from '../session/context.js';
import { createSession, tableOf } from '../session/effects.js';
import { sessionScreenOf } from '../session/screen.js';
import { FileStore } from '../storage/fileStore.js';
import { exitOn } from '../storage/system.js';
import { screenOf } from '../table/screenOf.js';
import { describeContact, describeNotice } from '../table/words.js';
import { drawScreen } from './pages.js';
import { playPiped, type Ending } from './pipe.js';
import { Terminal } from './terminal.js';
import { plainCanvas, shellWord } from './text.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const CANNOT_CLEAR =
  'This terminal cannot be cleared, so a fleet stays visible to the other player once it is placed.';

/** Plays a match on standard input and output, and leaves them in order however it ends. */
export async function play(source: Source, path?: string): Promise<void> {
  const hasPerson = isatty(process.stdin.fd) && isatty(process.stdout.fd);
  const isInteractive = hasPerson && process.env.TERM !== 'dumb';
  const warnings: string[] = [];
  const warn = (warning: string): void => {
    if (warning === warnings.at(-1)) return;
    if (!isInteractive) process.stderr.write(`${warning}\n`);
    warnings.push(warning);
  };

  const store = new FileStore(path, warn);
  const session = createSession({ store, source, pauses: isInteractive });
  if (!isInteractive) session.subscribe(({ context }) => context.cause && warn(context.cause));
  session.start();
  const table = await tableOf(session).catch((error: unknown) => {
    session.stop();
    throw error;
  });
  const { open, remote } = sessionScreenOf(session.getSnapshot());

  if (!isInteractive) {
    let told: (string | undefined)[] = [];
    table.subscribe((snapshot) => {
      const screen = screenOf(snapshot);
      const troubles = [
        screen.contact === 'lost' ? describeContact(screen) : undefined,
        screen.kind === 'joining' ? undefined : describeNotice(screen),
      ];
      for (const text of troubles) if (text && !told.includes(text)) console.error(text);
      told = troubles;
    });
    if (open?.remark) console.error(open.remark);
  }

  const first = screenOf(table.getSnapshot());
  const isShared = first.kind !== 'joining' && playersHere(first.seats).length === 2;
  if (hasPerson && !isInteractive && isShared) warn(CANNOT_CLEAR);
  if (remote?.seat && remote.invitation) {
    console.log(`Send this link to the other player:\n${formatLink(remote)}`);
  }

  let terminal: Terminal | undefined;
  const isOver = (): boolean => screenOf(table.getSnapshot()).kind === 'result';
  const leave = (): void => {
    process.off('exit', leave);
    const [screen, { cause, remote }] = [
      screenOf(table.getSnapshot()),
      sessionScreenOf(session.getSnapshot()),
    ];
    session.stop();
    terminal?.close();
    const lines = terminal && screen.kind === 'result' ? drawScreen(screen, plainCanvas()) : [];
    if (store.isSaved && !cause && !remote?.summary.isWithdrawn) {
      const next = isOver() ? 'To see it again: battleship replay' : 'To go on: battleship resume';
      lines.push(`The match is saved. ${next} ${shellWord(store.path)}`);
      if (isOver() && terminal) {
        lines.push(`To review it: battleship review ${shellWord(store.path)}`);
      } else if (remote && !isOver()) {
        lines.push(`To go on from another device: battleship link ${shellWord(store.path)}`);
      }
    }
    process.stdout.write(lines.map((line) => `${line}\n`).join(''));
    const warning = cause ?? warnings.at(-1);
    if (terminal && warning) process.stderr.write(`${warning}\n`);
  };
  process.on('exit', leave);
  exitOn(SIGNALS);

  const playing = isInteractive
    ? new Promise<Ending>((end) => (terminal = new Terminal(session, table, warnings, end)))
    : playPiped(table, () => store.settled());
  const ending = await playing.finally(() => store.settled().then(leave));
  if (ending === 'input ended' && !isOver()) throw new Error('Input ended before the match did.');
}
