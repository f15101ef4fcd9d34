import type { Report } from '../../machines/play/report.js';
import { rewound } from '../../machines/play/rewind.js';
import { axisLabel } from '../domain/coordinate.js';
import { isSameCell } from '../domain/geometry.js';
import { opponentOf, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import { reviewFrom, reviewShots, type ShotWithOdds } from '../opponent/review.js';
import {
  CAVEAT,
  describeChance,
  describeLuck,
  percent,
  REVIEW_SEED,
  worstOf,
} from '../play/reviewWords.js';
import { describeEnd, describeRules } from '../play/words.js';
import { showProgress, tabulate } from './text.js';

type Match = Pick<Report, 'view' | 'shots' | 'forfeit'>;
type Entry = Omit<ShotWithOdds, 'odds'> & Partial<Pick<ShotWithOdds, 'odds'>>;

/** The odds of a wider board would not fit a terminal. */
const WIDEST_MAP = 26;

/** Prints the chance of each shot of a finished match, and the odds before those that gave away most. */
export function review(match: Match, asJson: boolean): void {
  const { view, shots } = match;
  const hasMaps = !asJson && view.rules.columns <= WIDEST_MAP;
  const reviewed: Entry[] = [];
  try {
    for (const { odds, ...shot } of reviewShots(match, REVIEW_SEED)) {
      reviewed.push(hasMaps ? { ...shot, odds } : shot);
      showProgress(`${reviewed.length} of ${shots.length} shots`);
    }
  } finally {
    showProgress();
  }
  const own = perPlayer((player) => reviewed.filter(({ shot }) => shot.by === player));

  if (asJson) {
    const players = perPlayer((player) => ({
      name: view.players[player].name,
      ...reviewFrom(own[player]),
      worst: worstOf(own[player]).map((shot) => own[player].indexOf(shot)),
    }));
    const { winner, resigned } = view;
    return console.log(JSON.stringify({ winner, resigned, forfeit: match.forfeit, ...players }));
  }
  const line = (shot: Entry): string =>
    `${String(shot.index + 1).padStart(String(shots.length).length)}. ${describeChance(view, shot)}`;
  const worst = (player: PlayerId): string[] => {
    const key = hasMaps ? ' The odds are in percent; [ ] is the shot, and ( ) the best.' : '';
    const heading = `Where ${view.players[player].name} gave away most.${key}`;
    const told = worstOf(own[player]).flatMap((shot) => ['', line(shot), ...drawOdds(match, shot)]);
    return told.length > 0 ? ['', heading, ...told] : [];
  };
  const lines = [
    `${view.players.p1.name} against ${view.players.p2.name}: ${describeRules(view.rules)}`,
    '',
    ...reviewed.map(line),
    ...PLAYERS.flatMap(worst),
    '',
    describeEnd(match).join(' '),
    ...PLAYERS.map((player) => describeLuck(view, player, own[player])),
    CAVEAT,
  ];
  console.log(lines.join('\n'));
}

function drawOdds(match: Match, { seen, shot, best, odds }: Entry): string[] {
  if (!odds) return [];
  const { rules, players } = rewound(match, seen).view;
  const rows = players[opponentOf(shot.by)].cells.map((cells, row) => [
    axisLabel(rules, 'row', row),
    ...cells.map((cell, column) => {
      const text = { miss: 'o', hit: 'X', unfired: String(percent(odds[row][column])) }[cell];
      if (isSameCell({ row, column }, shot.at)) return `[${text}]`;
      return isSameCell({ row, column }, best.at) ? `(${text})` : ` ${text} `;
    }),
  ]);
  const width = Math.max(...rows.flat().map(({ length }) => length));
  const header = odds[0].map((_, column) =>
    `${axisLabel(rules, 'column', column)} `.padStart(width),
  );
  return tabulate([['', ...header], ...rows], '');
}
