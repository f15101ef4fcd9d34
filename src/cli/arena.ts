import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LEVELS } from '../../machines/play/seats.js';
import type { Fault } from '../arena/bot.js';
import type { Entrant, GameResult } from '../arena/runner.js';
import { runContest, sizeOf } from '../arena/contest.js';
import { standingsOf, type Standings } from '../arena/standings.js';
import { oneOf, printable, quote } from '../domain/input.js';
import { nameKey, parseName } from '../domain/name.js';
import { opponentOf } from '../domain/player.js';
import { parseRules } from '../domain/rules.js';
import { counted } from '../play/words.js';
import { causeOf } from '../storage/system.js';
import { rulesOf, WrongCall, type RuleFlags } from './flags.js';
import { showProgress, tabulate } from './text.js';

/** The flags of `battleship arena`. */
export type ArenaFlags = RuleFlags & {
  games: number;
  moveTime: number;
  seed?: number;
  records?: string;
  json?: boolean;
};

const INTERRUPTED = 130;
const LONGEST_LINE_SHOWN = 200;
const RECORD = /^\d+-.*\.json$/;

/** Plays every pair of bots, and prints the standings, even after Ctrl-C. */
export async function arena(bots: readonly string[], flags: ArenaFlags): Promise<void> {
  const { games, moveTime, seed = Math.random(), records } = flags;
  const [entrants, rules] = [readEntrants(bots), parseRules(rulesOf(flags))];
  if (!rules.ok) throw new WrongCall(rules.error.message);
  const names = entrants.map(({ name }) => name);
  const settings = {
    entrants,
    rules: rules.value,
    moveTime,
    seed,
    keepsRecords: records !== undefined,
  };
  const keep = records === undefined ? undefined : keeperIn(records, names, games);

  const stopping = new AbortController();
  process.on('SIGINT', () => stopping.abort()).on('SIGTERM', () => stopping.abort());
  const results: GameResult[] = [];
  const told = new Set<string>();
  const total = sizeOf(settings, games);

  function hear({ record, ...game }: GameResult): void {
    const { seats, winner, fault } = game;
    const loser = names[seats[opponentOf(winner)]];
    results.push(game);
    if (fault && told.size < told.add(fault.reason + loser).size) {
      showProgress();
      console.error(describeFault(loser, fault));
    }
    showProgress(`${results.length} of ${total} games`);
    try {
      if (record) keep?.(game, record);
    } catch (error) {
      stopping.abort(`A record could not be kept: ${causeOf(error)}.`);
    }
  }
  await runContest(settings, games, hear, stopping.signal).finally(showProgress);

  const report = { ...standingsOf(names, results), played: results.length, planned: total };
  console.log(flags.json ? JSON.stringify(report, null, 2) : drawStandings(report).join('\n'));
  if (typeof stopping.signal.reason === 'string') throw new Error(stopping.signal.reason);
  if (stopping.signal.aborted) process.exitCode = INTERRUPTED;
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

/** Names each record for its round and its players, and never writes over another contest's. */
function keeperIn(
  folder: string,
  names: readonly string[],
  games: number,
): (game: GameResult, record: string) => void {
  try {
    mkdirSync(folder, { recursive: true });
    if (readdirSync(folder).some((name) => RECORD.test(name)))
      throw new Error('it has some already');
  } catch (error) {
    throw new Error(`Cannot keep records in ${printable(folder)}: ${causeOf(error)}.`, {
      cause: error,
    });
  }
  const words = names.map((name) => name.replace(/[^\p{L}\p{N}]+/gu, '_').toLowerCase());
  const labels = words.map((word, at) => (words.indexOf(word) < at ? `${word}.${at + 1}` : word));
  return ({ seats, round }, record) => {
    const number = String(round + 1).padStart(String(games).length, '0');
    const file = `${number}-${labels[seats.p1]}-${labels[seats.p2]}.json`;
    writeFileSync(join(folder, file), record, { flag: 'wx' });
  };
}

function describeFault(name: string, { reason, cause, line, errors }: Fault): string {
  const indented = (text: string): string[] =>
    text.split(/\r?\n/).map((each) => `    ${printable(each)}`);
  return [
    `${name} forfeits a game (${reason}). ${cause}`,
    ...(line ? ['  It wrote:', indented(line)[0].slice(0, LONGEST_LINE_SHOWN)] : []),
    ...(errors.trim() ? ['  Its standard error ended:', ...indented(errors.trimEnd())] : []),
  ].join('\n');
}

function drawStandings(result: Standings & { played: number; planned: number }): string[] {
  const { standings, tooClose, played, planned } = result;
  const rows = standings.map(({ name, games, wins, elo, margin, meanShots, forfeitsByReason }) => [
    name,
    String(games),
    String(wins),
    `${Math.round(elo)} ± ${Math.round(margin)}`,
    meanShots?.toFixed(1) ?? '-',
    Object.entries(forfeitsByReason)
      .map(([reason, count]) => `${count} ${reason}`)
      .join(', ') || '0',
  ]);
  return [
    ...(played < planned ? [`Stopped after ${played} of ${counted(planned, 'game')}.`] : []),
    ...tabulate([['Bot', 'Games', 'Wins', 'Elo (95%)', 'Shots to win', 'Forfeits'], ...rows]),
    ...tooClose.map(([upper, lower]) => `These games cannot tell ${upper} and ${lower} apart.`),
  ];
}
