import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runContest } from '../arena/contest.js';
import { usableCores } from '../arena/cores.js';
import type { GameResult } from '../arena/runner.js';
import { fileName, sizeOf, type Entrant, type Settings } from '../arena/settings.js';
import { standingsOf } from '../arena/standings.js';
import { Tally } from '../arena/tally.js';
import { oneOf, printable, quote } from '../domain/input.js';
import { nameKey, parseName } from '../domain/name.js';
import { opponentOf } from '../domain/player.js';
import { parseRules } from '../domain/rules.js';
import { LEVELS } from '../opponent/level.js';
import { faultIn } from '../referee/forfeit.js';
import { causeOf } from '../storage/system.js';
import { counted } from '../table/words.js';
import { rulesOf, WrongCall, type RuleFlags } from './flags.js';
import { drawFault } from './pages.js';
import { drawStandings } from './standings.js';
import { showProgress } from './text.js';

/** The flags of `battleship arena`. */
export type ArenaFlags = RuleFlags &
  Pick<Settings, 'games' | 'moveTime' | 'startTime' | 'records' | 'logs'> & {
    jobs?: number;
    seed?: number;
    json?: boolean;
  };

const INTERRUPTED = 130;

/** Plays every pair of bots, and prints the standings however the contest ends. */
export async function arena(bots: readonly string[], flags: ArenaFlags): Promise<void> {
  const { games, moveTime, startTime, seed = Math.random(), records, logs } = flags;
  const [entrants, rules] = [readEntrants(bots), parseRules(rulesOf(flags))];
  if (!rules.ok) throw new WrongCall(rules.error.message);
  const settings = {
    entrants,
    rules: rules.value,
    games,
    moveTime,
    startTime,
    seed,
    records,
    logs,
  };
  if (records !== undefined) prepareFolder(records, 'records', /^\d+-.*\.json$/);
  if (logs !== undefined) prepareFolder(logs, 'logs', /^\d+-.*\.log$/);

  const [planned, cores] = [sizeOf(settings), usableCores()];
  const { jobs = cores } = flags;
  if (Math.min(jobs, planned) > cores && entrants.some((entrant) => 'command' in entrant)) {
    console.error(
      `With ${jobs} games at once on ${counted(cores, 'core')}, a bot may run out of time waiting for one.`,
    );
  }

  const stopping = new AbortController();
  process.on('SIGINT', () => stopping.abort()).on('SIGTERM', () => stopping.abort());
  const tally = new Tally(entrants.map(({ name }) => name));

  function onResult(game: GameResult): void {
    const { seats, winner, forfeit, fault, record } = game;
    const loser = seats[opponentOf(winner)];
    tally.add(game);
    if (forfeit && tally.totals[loser].forfeits[forfeit] === 1) {
      warn(
        [`${tally.names[loser]} forfeits a game (${forfeit}).`, ...drawFault(faultIn(fault))].join(
          '\n',
        ),
      );
    }
    showProgress(`${tally.played} of ${planned} games`);
    try {
      if (records && record)
        writeFileSync(join(records, fileName(settings, game)), record, { flag: 'wx' });
    } catch (error) {
      stopping.abort(`A record could not be kept: ${causeOf(error)}.`);
    }
  }
  const onRestart = (): void => warn("A runner's process has died, so its game is played again.");
  await runContest(settings, { jobs, stopping, onResult, onRestart }).finally(showProgress);

  const report = { ...standingsOf(tally), played: tally.played, planned };
  console.log(flags.json ? JSON.stringify(report, null, 2) : drawStandings(report).join('\n'));
  if (typeof stopping.signal.reason === 'string') throw new Error(stopping.signal.reason);
  if (stopping.signal.aborted) process.exitCode = INTERRUPTED;
}

function warn(text: string): void {
  showProgress();
  console.error(text);
}

function readEntrants(bots: readonly string[]): Entrant[] {
  if (bots.length < 2) throw new WrongCall('An arena needs at least two bots.');
  const taken = new Set<string>();
  return bots.map((text) => {
    const level = oneOf(LEVELS, text);
    const [, given = level, command = ''] = /^(.*?)=\s*(\S.*)$/s.exec(text) ?? [];
    if (given === undefined) {
      throw new WrongCall(`A bot is ${LEVELS.join(', ')} or NAME=COMMAND, not ${quote(text)}.`);
    }
    let distinct = given;
    for (let number = 2; taken.has(nameKey(distinct)); number++) distinct = `${given} ${number}`;
    taken.add(nameKey(distinct));
    const name = parseName(distinct, 'player');
    if (!name.ok) throw new WrongCall(name.error.message);
    return level ? { name: name.value, level } : { name: name.value, command };
  });
}

/** Makes a folder, unless it would mix this contest's files with another's. */
function prepareFolder(folder: string, files: string, pattern: RegExp): void {
  try {
    mkdirSync(folder, { recursive: true });
    if (readdirSync(folder).some((name) => pattern.test(name)))
      throw new Error('it has some already');
  } catch (error) {
    throw new Error(`Cannot keep ${files} in ${printable(folder)}: ${causeOf(error)}.`, {
      cause: error,
    });
  }
}
