#!/usr/bin/env node
import { closeSync, lstatSync } from 'node:fs';
import { isatty } from 'node:tty';
import { Command, CommanderError } from 'commander';
import { formatLink, parseLink } from '../connection/link.js';
import { printable, quote } from '../domain/input.js';
import { seenBy } from '../referee/series.js';
import { checkOptions } from '../session/open.js';
import { seriesIn } from '../storage/entryText.js';
import { latestSaved, readEntry } from '../storage/fileStore.js';
import { causeOf, hasCode } from '../storage/system.js';
import { PRIVATE_LINK } from '../table/words.js';
import type { ArenaFlags } from './arena.js';
import {
  addMatchFlags,
  addRuleFlags,
  optionsOf,
  parseCount,
  parseLabel,
  parsePort,
  parseSeed,
  parseTime,
  WrongCall,
  type MatchFlags,
} from './flags.js';
import { drawReplay } from './pages.js';
import { play } from './play.js';
import { review } from './review.js';
import { shellWord } from './text.js';
import type { WebFlags } from './web.js';
import manifest from '../../package.json' with { type: 'json' };

const EXIT = { ok: 0, failed: 1, wrongCall: 2 };
const DEFAULT_PORT = 4173;
const DEFAULT_GAMES = 100;
const DEFAULT_MOVE_MS = 1000;
const DEFAULT_START_MS = 10_000;
const EXAMPLES = `
Examples:
  battleship                                two people, classic rules
  battleship --vs hard --names Ada          Ada against the computer
  battleship --size 8x12 --fleet "4,3,3" --touching never
  battleship --save friday.json             then: battleship resume friday.json
  battleship web                            the same game in a browser
  battleship web --lan                      and on other devices in the house
  battleship arena hard "mine=./bot.py"     your bot against a level
`;

const program = new Command('battleship')
  .description('Play Battleship against a friend, here or on another device, or the computer.')
  .version(manifest.version)
  .addHelpText('after', EXAMPLES)
  .helpCommand(true)
  .enablePositionalOptions()
  .configureOutput({
    outputError: (text, write) => write(text.split('\n').map(printable).join('\n')),
  })
  .exitOverride()
  .hook('preSubcommand', (self, command) => {
    const flag = Object.keys(self.opts()).at(0);
    if (flag) throw new WrongCall(`--${flag} is for a new match, not for ${command.name()}.`);
  });

program
  .command('resume')
  .description('go on with a saved match')
  .argument('[file]', 'a record; by default the unfinished match that was played last')
  .action((file: string | undefined) => play({ from: 'store', id: file ?? lastPlayed() }));

program
  .command('join')
  .description('take a seat in a match on a server, or watch it')
  .argument('<link>', 'an invitation, or the link to your own seat, in quotes')
  .option('--name <name>', 'your name')
  .option('--save <file>', 'keep your seat in this new file, not in the state folder')
  .action(async (link: string, { name, save }: { name?: string; save?: string }) => {
    if (!parseLink(link)) throw new WrongCall(`${quote(link)} is not a link to a match.`);
    await play({ from: 'link', link, guest: { name } }, unused(save));
  });

program
  .command('link')
  .description('print the private link by which you continue on another device')
  .argument('[file]', 'a seat at a server; by default the unfinished match that was played last')
  .action(async (file: string | undefined) => {
    const { entry } = readEntry(file ?? lastPlayed());
    if (entry.kind !== 'remote' || !entry.seat) {
      throw new Error('That match is not on a server. Copy its file to go on with it elsewhere.');
    }
    const link = formatLink({ ...entry, token: entry.seat.token });
    console.log([(await import('./qrCode.js')).qrCode(link), PRIVATE_LINK, link].join('\n'));
  });

program
  .command('replay')
  .description('print a saved match shot by shot')
  .argument('[file]', 'a record; by default the match that was finished last')
  .action((file: string | undefined) => console.log(drawReplay(matchIn(file)).join('\n')));

program
  .command('review')
  .description('tell luck from aim in a finished match, by the odds before each shot')
  .argument('[file]', 'a record; by default the match that was finished last')
  .option('--json', 'print the review as JSON')
  .action((file: string | undefined, { json = false }: { json?: boolean }) => {
    const match = matchIn(file);
    if (!match.view.winner) throw new Error('A match can be reviewed only once it is over.');
    review(match, json);
  });

program
  .command('web')
  .description('play in a browser, and host matches between two devices')
  .option('--port <number>', 'the port; 0 picks a free one', parsePort, DEFAULT_PORT)
  .option('--host <address>', 'the address to listen on, in place of 127.0.0.1')
  .option('--lan', 'listen on every address, and print the one for other devices')
  .option('--data <folder>', 'where to keep the matches, in place of the state folder')
  .option(
    '--max-matches <number>',
    'how many matches to keep at most, in place of 100,000',
    parseCount,
  )
  .option('--trust-proxy', "take each client's address from X-Forwarded-For")
  .option(
    '--label <word>',
    "start each new match's id with this, for a proxy to route by",
    parseLabel,
  )
  .option('--allow-origin <origin...>', 'let pages from there use the API')
  .option('--no-open', 'only print the address')
  .option('--inspect', 'offer to open the Stately inspector')
  .action(async (flags: WebFlags) => (await import('./web.js')).serve(flags));

addRuleFlags(
  program
    .command('arena')
    .description('rank bots by playing every pair of them')
    .argument('<bots...>', 'each a level, or "NAME=COMMAND"')
    .option('--games <number>', 'games for each pair', parseCount, DEFAULT_GAMES)
    .option(
      '--move-time <ms>',
      'how long a command may take over a move',
      parseCount,
      DEFAULT_MOVE_MS,
    )
    .option(
      '--start-time <ms>',
      'how much longer it may take in all, over its first game',
      parseTime,
      DEFAULT_START_MS,
    )
    .option('--jobs <number>', 'games at once, in place of one for each core', parseCount)
    .option('--seed <number>', "repeat the levels' fleets and shots", parseSeed)
    .option('--records <folder>', 'keep each game there')
    .option('--logs <folder>', 'keep there what each bot read and wrote, with its standard error')
    .option('--json', 'print the standings as JSON'),
).action(async (bots: string[], flags: ArenaFlags) =>
  (await import('./arena.js')).arena(bots, flags),
);

addMatchFlags(program)
  .allowExcessArguments()
  .action(async (flags: MatchFlags) => {
    if (program.args.length > 0) {
      const commands = 'The commands are resume, join, link, replay, review, web and arena.';
      throw new WrongCall(`There is no command ${quote(program.args[0])}. ${commands}`);
    }
    const options = checkOptions(optionsOf(flags));
    if (!options.ok) throw new WrongCall(options.error.message);
    await play({ from: 'new', options: options.value, server: flags.server }, unused(flags.save));
  });

function matchIn(file = lastFinished()): ReturnType<typeof seenBy> & { hasComputer: boolean } {
  const { entry } = readEntry(file);
  const { record, summary } = entry;
  if (summary.isWithdrawn) throw new Error('That invitation was withdrawn before anyone joined.');
  if (record === undefined) throw new Error('That match is on a server, and is not finished.');
  return { ...seenBy(seriesIn(entry), null), hasComputer: summary.computer !== undefined };
}

function lastPlayed(): string {
  const path = latestSaved(({ phase }) => phase !== 'won', skip);
  if (path !== undefined) return path;
  throw new Error('There is no unfinished match to resume. To begin one, run: battleship');
}

function lastFinished(): string {
  const path = latestSaved(({ phase, isWithdrawn }) => phase === 'won' && !isWithdrawn, skip);
  if (path !== undefined) return path;
  throw new Error('There is no finished match yet. Name a file, or play one: battleship');
}

function skip(reason: string): void {
  console.error(`Skipped. ${reason}`);
}

function unused(path: string | undefined): string | undefined {
  if (path === undefined || !exists(path)) return path;
  throw new Error(
    `${printable(path)} already exists. To go on with that match, run: battleship resume ${shellWord(path)}`,
  );
}

function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

process.stdout.on('error', (error) => {
  // If whoever was reading has gone, as `head` does, there is nobody to tell.
  if (hasCode(error, 'EPIPE')) process.exit(EXIT.ok);
  console.error(`Cannot write the output: ${causeOf(error)}.`);
  process.exit(EXIT.failed);
});

// Node aborts if it cannot restore a terminal whose window has closed, but skips a closed descriptor.
for (const descriptor of [0, 1, 2].filter(isatty)) {
  process.on('exit', () => isatty(descriptor) || closeSync(descriptor));
}

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.wrongCall;
  } else {
    console.error(causeOf(error));
    process.exitCode = error instanceof WrongCall ? EXIT.wrongCall : EXIT.failed;
  }
});
