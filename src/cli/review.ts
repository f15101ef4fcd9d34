import { axisLabel, formatCell } from '../domain/coordinate.js';
import { isSameCell } from '../domain/geometry.js';
import { opponentOf, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import type { Report } from '../referee/report.js';
import { rewound } from '../referee/rewind.js';
import { costliestOf, reviewVolley, volleysOf, type ReviewedVolley } from '../review/review.js';
import { verdictOn, type Verdict } from '../review/verdict.js';
import {
  describeChance,
  describePerformance,
  describePlace,
  describeVerdict,
  describeVolley,
  MEANINGS,
  percent,
  REVIEW_SEED,
} from '../review/words.js';
import { describeRules } from '../table/words.js';
import { plainCanvas, showProgress, tabulate, wrap } from './text.js';

type Match = Pick<Report, 'view' | 'shots' | 'forfeit'>;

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
    opening,
    ...PLAYERS.flatMap((player) => sumUp(match, player, verdict)),
    '',
    ...wrap(MEANINGS.join(' '), plainCanvas().columns),
  ];
  console.log(lines.join('\n'));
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

function sumUp({ view }: Match, player: PlayerId, { players }: Verdict): string[] {
  const line = `${view.players[player].name}: ${describePerformance(players[player])}`;
  const hit = players[player].bestFind?.hit;
  if (!hit) return [line];
  return [`${line} Best find: ${formatCell(view.rules, hit.shot.at)}, at ${percent(hit.chance)}%.`];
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
