import { formatCell } from '../domain/coordinate.js';
import { opponentOf } from '../domain/player.js';
import type { View } from '../domain/view.js';
import type { Report } from '../referee/report.js';
import { counted, describeEnd, describeShot } from '../table/words.js';
import {
  isJudged,
  lossOf,
  reviewFrom,
  type ReviewedShot,
  type ReviewedVolley,
  type Volley,
} from './review.js';
import { costOf, type Performance, type Verdict } from './verdict.js';

/** Both games review with this seed, and so give the same figures. */
export const REVIEW_SEED = 1;

/** What the figures of a review mean, and what they cannot tell. */
export const MEANINGS = [
  'Luck is how many more hits a player got than their shots deserved. Aim is how near those shots came to the likeliest cells.',
  'Both take every fleet that fits to be equally likely. The likeliest cell is not always the best play, since a shot is also worth what it finds out.',
];

/** A smaller gap between two chances would not show in whole percent. */
export const LEAST_SHOWN = 0.01;

const SIGNED = new Intl.NumberFormat('en', {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  signDisplay: 'exceptZero',
});

/** A chance in whole percent, of which only a certain one is 0 or 100. */
export function percent(chance: number): number {
  const isCertain = chance === 0 || chance === 1;
  return isCertain ? 100 * chance : Math.min(99, Math.max(1, Math.round(100 * chance)));
}

/** What decided a match, in one sentence, and why in another. */
export function describeVerdict(
  match: Pick<Report, 'view' | 'forfeit'>,
  { decidedBy, players }: Verdict,
): [verdict: string, reason: string] {
  const { winner, resigned } = match.view;
  const neither = 'Neither luck nor aim decided it.';
  if (!winner || resigned) return [neither, describeEnd(match).join(' ')];

  const loser = opponentOf(winner);
  const won = match.view.players[winner].name;
  const [better, worse] = [winner, loser].map((player) => percent(players[player].aim ?? 0));
  const edge = (players[winner].luck - players[loser].luck).toFixed(1);
  switch (decidedBy) {
    case 'luck':
      return ['Luck decided it.', `${won} won, and was ${edge} hits luckier.`];
    case 'aim':
      return ['Aim decided it.', `${won} won, with an aim of ${better}% against ${worse}%.`];
    case 'neither':
      return [neither, `${won} won, but was not clearly luckier or better at aiming.`];
    case null:
      return ['There is no verdict.', `${won} won, but most shots were too hard to judge.`];
  }
}

/** A player's luck and aim, after their name. */
export function describePerformance({ shots, hits, expectedHits, luck, aim }: Performance): string {
  if (shots.length === 0) return 'no shot was fired.';
  if (aim === undefined) return 'every shot was too hard to judge.';
  const unjudged = shots.length - shots.filter(isJudged).length;
  const rest = unjudged > 0 ? ` Too hard to judge: ${counted(unjudged, 'shot')}.` : '';
  const signed = SIGNED.format(luck).replace('-', '−');
  return `luck ${signed} (${counted(hits, 'hit')}, ${expectedHits.toFixed(1)} expected), aim ${percent(aim)}%.${rest}`;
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
