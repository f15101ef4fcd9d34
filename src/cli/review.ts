import { axisLabel, formatCell } from '../domain/coordinate.js';
import { isSameCell } from '../domain/geometry.js';
import { opponentOf, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import type { Report } from '../referee/report.js';
import { rewound } from '../referee/rewind.js';
import { COMPUTER } from '../referee/seats.js';
import { costliestOf, reviewVolley, volleysOf, type ReviewedVolley } from '../review/review.js';
import { percent, verdictOn, type Verdict } from '../review/verdict.js';
import {
  describeAdvice,
  describeChance,
  describeFacts,
  describePerformance,
  describePlace,
  describeVerdict,
  describeVolley,
  MEANINGS,
  REVIEW_SEED,
} from '../review/words.js';
import type { Screen } from '../table/screen.js';
import { describeRules } from '../table/words.js';
import { plainCanvas, showProgress, tabulate, wrap } from './text.js';

/** The computer, which is the second player if there is one, gets no advice. */
type Match = Pick<Report, 'view' | 'shots' | 'forfeit'> & { readonly hasComputer: boolean };

/** The odds of a wider board would not fit a terminal. */
const WIDEST_MAP = 26;

/** Prints the chance of each shot of a finished match, the odds before the worst lapses, and the verdict. */
export function review(match: Match, asJson: boolean): void {
  const { view } = match;
  const volleys = reviewWithProgress(match);
  const verdict = verdictOn(view, volleys);
  if (asJson) return console.log(JSON.stringify(toJson(match, verdict)));

  // The list is long, so the verdict stands both where a file starts and where a screen ends.
  const opening = describeVerdict(match, verdict).join(' ');
  const lines = [
    `${view.players.p1.name} against ${view.players.p2.name}: ${describeRules(view.rules)}`,
    opening,
    '',
    ...volleys.flatMap((volley) => listVolley(match, volley)),
    ...PLAYERS.flatMap((player) => showLapses(match, player, verdict.players[player].worst)),
    '',
    ...summarise(match, verdict).flatMap((line) => wrap(line, plainCanvas().columns)),
  ];
  console.log(lines.join('\n'));
}

/** The end of a review alone, for the result's prompt. */
export function briefReview(screen: Screen): string[] {
  const { shots, forfeit, seats } = screen;
  const view = { ...screen.view, viewer: null };
  const match = { view, shots, forfeit, hasComputer: seats[COMPUTER] === 'computer' };
  return [
    ...summarise(match, verdictOn(view, reviewWithProgress(match))),
    '',
    'To see every shot, quit and run battleship review.',
  ];
}

function summarise(match: Match, verdict: Verdict): string[] {
  return [
    describeVerdict(match, verdict).join(' '),
    ...describeFacts(match),
    '',
    ...PLAYERS.flatMap((player) => sumUp(match, player, verdict)),
    '',
    MEANINGS.join(' '),
  ];
}

function reviewWithProgress(match: Match): ReviewedVolley[] {
  try {
    return volleysOf(match).map((volley) => {
      showProgress(`${volley.start} of ${match.shots.length} shots`);
      return reviewVolley(match, volley, REVIEW_SEED);
    });
  } finally {
    showProgress();
  }
}

function toJson({ view, forfeit }: Match, { decidedBy, players }: Verdict): object {
  const own = perPlayer((player) => {
    const { shots, hits, expectedHits, aim = null, worst, bestFind } = players[player];
    return {
      name: view.players[player].name,
      shots,
      hits,
      expectedHits,
      aim,
      worst: worst.map((volley) => shots.indexOf(costliestOf(volley.shots))),
      bestFind: bestFind ? shots.indexOf(bestFind.hit) : null,
    };
  });
  return { winner: view.winner, resigned: view.resigned, forfeit, decidedBy, ...own };
}

/** A line for each shot, and one more for a volley of several. */
function listVolley({ view, shots }: Match, volley: ReviewedVolley): string[] {
  const width = String(shots.length).length;
  const numbered = (place: number, text: string): string =>
    `${String(volley.start + place + 1).padStart(width)}. ${text}`;
  if (volley.shots.length === 1) return [numbered(0, describeVolley(view, volley))];
  return [
    ...volley.shots.map((shot, place) => numbered(place, describeChance(view, shot))),
    `${' '.repeat(width + 2)}${describeVolley(view, volley)}`,
  ];
}

function showLapses(match: Match, player: PlayerId, worst: readonly ReviewedVolley[]): string[] {
  const { view } = match;
  if (worst.length === 0) return [];
  const hasMaps = view.rules.columns <= WIDEST_MAP;
  const key = hasMaps ? ' The odds are in percent; [ ] is a shot, and ( ) a better cell.' : '';
  return [
    '',
    `Where ${view.players[player].name} gave away most.${key}`,
    ...worst.flatMap((volley) => [
      '',
      `At ${describePlace(volley)}, ${describeVolley(view, volley)}`,
      ...(hasMaps ? drawOdds(match, volley) : []),
    ]),
  ];
}

function sumUp({ view, hasComputer }: Match, player: PlayerId, { players }: Verdict): string[] {
  const performance = players[player];
  const hit = performance.bestFind?.hit;
  const find = hit
    ? ` Best find: ${formatCell(view.rules, hit.shot.at)}, at ${percent(hit.chance)}%.`
    : '';
  const advice = hasComputer && player === COMPUTER ? undefined : describeAdvice(performance);
  return [
    `${view.players[player].name}: ${describePerformance(performance)}${find}`,
    ...(advice ? [advice] : []),
  ];
}

function drawOdds(match: Match, { by, start, shots, odds = [] }: ReviewedVolley): string[] {
  const { rules, players } = rewound(match, start).view;
  const { cells } = players[opponentOf(by)];
  const rows = odds.map((chances, row) => [
    axisLabel(rules, 'row', row),
    ...chances.map((chance, column) => {
      const at = { row, column };
      const text = { miss: 'o', hit: 'X', unfired: String(percent(chance)) }[cells[row][column]];
      if (shots.some(({ shot }) => isSameCell(at, shot.at))) return `[${text}]`;
      return shots.some(({ best }) => best && isSameCell(at, best.at)) ? `(${text})` : ` ${text} `;
    }),
  ]);
  const width = Math.max(...rows.flat().map(({ length }) => length));
  const header = cells[0].map((_, column) =>
    `${axisLabel(rules, 'column', column)} `.padStart(width),
  );
  return tabulate([['', ...header], ...rows], '');
}
