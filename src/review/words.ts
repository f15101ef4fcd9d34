import { formatCell } from '../domain/coordinate.js';
import { eitherOf } from '../domain/input.js';
import { isSameCell } from '../domain/geometry.js';
import { opponentOf, type PlayerId } from '../domain/player.js';
import type { View } from '../domain/view.js';
import { sum } from '../opponent/heat.js';
import type { Report } from '../referee/report.js';
import { counted, describeEnd, describeShot, tally } from '../table/words.js';
import {
  isJudged,
  lossOf,
  reviewFrom,
  type LapseKind,
  type ReviewedShot,
  type ReviewedVolley,
  type Volley,
} from './review.js';
import { aimsBetter, costOf, percent, type Performance, type Verdict } from './verdict.js';

/** Both games review with this seed, and so give the same figures. */
export const REVIEW_SEED = 1;

/** What the figures of a review mean, and what they cannot tell. */
export const MEANINGS = [
  "Aim is how near a player's shots came to the likeliest cells, whether or not they hit. Luck is whatever aim does not explain.",
  'A lapse is a turn on which a clearly likelier cell was passed up.',
  'Every fleet that fits is taken to be equally likely. The likeliest cell is not always the best play, since a shot is also worth what it finds out.',
];

/** A smaller gap between two chances would not show in whole percent. */
export const LEAST_SHOWN = 0.01;

const MOST_SHIPS_TO_NAME = 3;

const ADVICE: Readonly<Record<LapseKind, string>> = {
  leftHitShip: 'After a hit, keep firing beside it until that ship is sunk.',
  noShipFits: 'Do not fire where none of the remaining ships can fit.',
  wrongWay: 'Follow a hit along its line, and towards the side with most room.',
  poorSearch: 'Search in wide open water, and not at the edges or beside your misses.',
};

/** What decided a match, in one sentence, and why in another. */
export function describeVerdict(
  match: Pick<Report, 'view' | 'forfeit'>,
  { decidedBy, players }: Verdict,
): [verdict: string, reason: string] {
  const { winner } = match.view;
  if (!winner || decidedBy === 'neither') {
    return ['Neither luck nor aim decided it.', describeEnd(match).join(' ')];
  }
  const won = `${match.view.players[winner].name} won`;
  if (decidedBy === null)
    return ['There is no verdict.', `${won}, but most shots were too hard to judge.`];

  const [own, other] = [players[winner], players[opponentOf(winner)]];
  if (own.aim === undefined || other.aim === undefined)
    return ['Luck decided it.', `${won} before aim could tell.`];
  const aims = `${percent(own.aim)}% against ${percent(other.aim)}%`;
  if (decidedBy === 'aim') return ['Aim decided it.', `${won} by aiming better: ${aims}.`];
  const how = aimsBetter(other, own)
    ? ' despite aiming worse'
    : ', and neither aimed clearly better';
  return ['Luck decided it.', `${won}${how}: ${aims}.`];
}

/** What a player would tell a friend of a match that was played out: how close it was, and which ship hid best. */
export function describeFacts({ view, shots }: Pick<Report, 'view' | 'shots'>): string[] {
  if (!view.winner || view.resigned) return [];
  const loser = opponentOf(view.winner);
  const [won, lost] = [view.winner, loser].map((player) => view.players[player].name);
  const short = sum(view.rules.fleet.map(({ length }) => length)) - tally(shots, loser).hits;
  const margin = `${lost} was ${counted(short, 'hit')} short of winning`;

  const unfound = searchesOf({ view, shots }, loser).filter(({ took }) => took === undefined);
  const missed =
    unfound.length > MOST_SHIPS_TO_NAME
      ? counted(unfound.length, 'ship')
      : eitherOf(unfound.map(({ name }) => `the ${name}`));
  const longest = searchesOf({ view, shots }, view.winner).reduce((a, b) =>
    (b.took ?? 0) > (a.took ?? 0) ? b : a,
  );
  const took = counted(longest.took ?? 0, 'shot');
  return [
    unfound.length > 0 ? `${margin}, and never found ${missed}.` : `${margin}.`,
    view.rules.fleet.length > 1
      ? `The ${longest.name} took ${won} longest to find: ${took}.`
      : `The ${longest.name} took ${won} ${took} to find.`,
  ];
}

/** For each ship that a player fired at, how many of their shots it took to hit it for the first time. */
function searchesOf(
  { view, shots }: Pick<Report, 'view' | 'shots'>,
  player: PlayerId,
): { name: string; took?: number }[] {
  const own = shots.filter(({ by }) => by === player);
  return view.players[opponentOf(player)].ships.map(({ name, cells }) => {
    const first = own.findIndex(({ at }) => cells?.some((cell) => isSameCell(cell, at)));
    return { name, took: first < 0 ? undefined : first + 1 };
  });
}

/** A player's shots and aim, after their name. */
export function describePerformance({ shots, aim }: Performance): string {
  if (shots.length === 0) return 'no shot was fired.';
  if (aim === undefined) return 'every shot was too hard to judge.';
  const unjudged = shots.length - shots.filter(isJudged).length;
  const rest = unjudged > 0 ? ` Too hard to judge: ${counted(unjudged, 'shot')}.` : '';
  const hits = shots.filter(({ shot }) => shot.outcome !== 'miss').length;
  return `${counted(hits, 'hit')} in ${counted(shots.length, 'shot')}, aim ${percent(aim)}%.${rest}`;
}

/** One thing to do better next time, if the player had a lapse. */
export function describeAdvice({ weakness }: Performance): string | undefined {
  return weakness && `Advice: ${ADVICE[weakness]}`;
}

/** A volley's place among the match's shots, which are counted from one. */
export function describePlace({ start, shots }: Volley<unknown>): string {
  return shots.length === 1 ? `shot ${start + 1}` : `shots ${start + 1} to ${start + shots.length}`;
}

/** A shot, with its chance, and that of a clearly better cell if there was one. */
export function describeChance(view: View, reviewed: ReviewedShot): string {
  const fired = describeShot(view, reviewed.shot);
  if (!isJudged(reviewed)) return `${fired} It was too hard to judge.`;
  const { chance, best } = reviewed;
  const other =
    lossOf(reviewed) >= LEAST_SHOWN
      ? `, and ${formatCell(view.rules, best.at)} had ${percent(best.chance)}%`
      : '';
  return `${fired} Its chance was ${percent(chance)}%${other}.`;
}

/** A volley as a whole, against the best set of as many cells. */
export function describeVolley(view: View, volley: ReviewedVolley): string {
  const { by, shots, odds } = volley;
  const cost = costOf(volley);
  if (shots.length === 1) {
    return `${describeChance(view, shots[0])}${odds && cost < LEAST_SHOWN ? ' No cell was clearly better.' : ''}`;
  }
  const hits = shots.filter(({ shot }) => shot.outcome !== 'miss').length;
  const fired = `${view.players[by].name} fired ${shots.length} shots: ${counted(hits, 'hit')}`;
  if (!odds) return `${fired}. They were too hard to judge.`;
  const { expectedHits } = reviewFrom([volley]);
  const other =
    cost >= LEAST_SHOWN
      ? `The best cells promised ${(expectedHits + cost).toFixed(2)}.`
      : 'No cells were clearly better.';
  return `${fired}, ${expectedHits.toFixed(2)} expected. ${other}`;
}
