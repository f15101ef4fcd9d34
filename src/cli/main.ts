#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { printable, quote } from '../domain/input.js';
import { HotSeat } from '../hotSeat/hotSeat.js';
import { causeOf, EXIT, Failure } from './failure.js';
import { addMatchFlags, optionsOf, parsePort, type MatchFlags } from './flags.js';
import { latestUnfinished, newRecordPath, openRecord } from './records.js';
import { drawReplay } from './replay.js';
import { SaveFile } from './saveFile.js';
import { sit } from './sitting.js';
import type { WebFlags } from './web.js';

const DEFAULT_PORT = 4173;
const EXAMPLES = `
Examples:
  battleship                                two people, classic rules
  battleship --vs hard --names Ada          Ada against the computer
  battleship --size 8x12 --fleet 4,3,3 --touching never
  battleship --save friday.json             then: battleship resume friday.json
  battleship web                            the same game in a browser
`;

const program = new Command('battleship')
  .description('Play Battleship at one keyboard, against a friend or the computer.')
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
    if (flag)
      throw new Failure(`--${flag} is for a new match, not for ${command.name()}.`, EXIT.wrongCall);
  });

program
  .command('resume')
  .description('go on with a saved match')
  .argument('[file]', 'a record; by default the unfinished match that was played last')
  .action(async (file: string | undefined) => {
    const { path, seat } = await (file === undefined ? latestUnfinished() : openRecord(file));
    await sit(seat, SaveFile.reopen(path, seat));
  });

program
  .command('replay')
  .description('print a saved match shot by shot')
  .argument('<file>', 'a record')
  .action(async (file: string) => {
    const { seat } = await openRecord(file);
    console.log(drawReplay(seat.getSnapshot()).join('\n'));
  });

program
  .command('web')
  .description('play in a browser')
  .option('--port <number>', 'the port on 127.0.0.1; 0 picks a free one', parsePort, DEFAULT_PORT)
  .option('--no-open', 'only print the address')
  .option('--inspect', 'offer to open the Stately inspector')
  .action(async (flags: WebFlags) => (await import('./web.js')).serve(flags));

addMatchFlags(program)
  .allowExcessArguments()
  .action(async (flags: MatchFlags) => {
    if (program.args.length > 0) {
      const commands = 'The commands are resume, replay and web.';
      throw new Failure(
        `There is no command ${quote(program.args[0])}. ${commands}`,
        EXIT.wrongCall,
      );
    }
    const seat = HotSeat.start(optionsOf(flags));
    if (!seat.ok) throw new Failure(seat.error.message, EXIT.wrongCall);
    const file = SaveFile.create(flags.save ?? newRecordPath());
    if (flags.save !== undefined) file.write(seat.value);
    await sit(seat.value, file);
  });

// Whoever was reading has gone, as `head` does, so there is nobody to tell.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.wrongCall;
  } else {
    console.error(
      error instanceof Failure ? error.message : `Battleship stopped: ${causeOf(error)}.`,
    );
    process.exitCode = error instanceof Failure ? error.status : EXIT.failed;
  }
}
