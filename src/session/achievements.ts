import { opponentOf } from '../domain/player.js';
import { isSameGame, type RulesFields } from '../domain/rules.js';
import { Game } from '../game/game.js';
import type { Level } from '../opponent/level.js';
import { COMPUTER } from '../referee/seats.js';
import type { Entry, StoredEntry } from '../storage/entry.js';
import { tally } from '../table/words.js';

// How a player has done against the computer, worked out from the kept matches.

/** What makes a win worth a word. */
export type Feats = {
  /** Whether it took fewer shots than every earlier win under those rules, of which there is at least one. */
  readonly isFewestShots: boolean;
  /** The wins in a row at its level, up to this one. */
  readonly streak: number;
};

const PERSON = opponentOf(COMPUTER);

/** The player's wins and losses against one level, under some rules. */
export function resultsAgainst(
  matches: readonly StoredEntry[],
  rules: RulesFields,
  level: Level,
): { wins: number; losses: number } {
  const played = finishedUnder(matches, rules).filter(({ summary }) => summary.computer === level);
  const wins = played.filter(isWin).length;
  return { wins, losses: played.length - wins };
}

/** How a kept win against the computer stands to the matches before it. */
export function featsOf(matches: readonly StoredEntry[], id: string): Feats | undefined {
  const entry = matches.find((kept) => kept.id === id)?.entry;
  const { rules, computer } = entry?.summary ?? {};
  if (!entry || !rules || !computer || !isWin(entry)) return undefined;

  const all = finishedUnder(matches, rules);
  const earlier = all.slice(0, all.indexOf(entry));
  const atLevel = earlier.filter(({ summary }) => summary.computer === computer);
  const shots = shotsToWin(entry);
  const rivals = earlier.filter((each) => isWin(each) && !each.summary.resigned);
  return {
    isFewestShots:
      !entry.summary.resigned &&
      rivals.length > 0 &&
      rivals.every((each) => shotsToWin(each) > shots),
    streak: atLevel.length - atLevel.findLastIndex((each) => !isWin(each)),
  };
}

/** The finished matches against the computer, the earliest first. */
function finishedUnder(matches: readonly StoredEntry[], rules: RulesFields): Entry[] {
  return matches
    .filter(({ entry: { summary } }) => summary.computer && summary.winner)
    .filter(({ entry: { summary } }) => summary.rules && isSameGame(summary.rules, rules))
    .sort((a, b) => a.time - b.time)
    .map(({ entry }) => entry);
}

function isWin({ summary }: Entry): boolean {
  return summary.winner === PERSON;
}

/** A record does not say who fired each shot, so it is replayed. */
function shotsToWin({ record = '' }: Entry): number {
  const game = Game.load(record);
  return game.ok ? tally(game.value.shots, PERSON).shots : Infinity;
}
