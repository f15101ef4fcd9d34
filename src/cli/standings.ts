import type { Pair, Standing, Standings } from '../arena/standings.js';
import { counted } from '../table/words.js';
import { tabulate } from './text.js';

const HEADINGS = ['Bot', 'Games', 'Wins', 'Elo (95%)', 'Shots to win', 'Forfeits'];
const REPEATS = 'Games that are alike in every move, such as forfeits at the start, weigh as one.';

/** A contest's results, best first: the bots that have no rating stand apart, above or below the others. Then each pair. */
export function drawStandings(result: Standings & { played: number; planned: number }): string[] {
  const { standings, pairs, tooClose, played, planned } = result;
  const [headings, ...rows] = tabulate([HEADINGS, ...standings.map(rowOf)]);
  const firstRated = standings.findIndex(({ unrated }) => !unrated);
  const titles = standings.map(({ unrated }, place) => {
    if (firstRated < 0) return 'No bot can be rated from these games:';
    if (!unrated) return 'Rated:';
    return `Not rated, but ${place < firstRated ? 'ahead of' : 'behind'} those that are:`;
  });
  const hasSections = standings.some(({ unrated }) => unrated);
  const table = standings.flatMap(({ name, unrated }, place) => [
    ...(hasSections && titles[place] !== titles[place - 1] ? ['', titles[place]] : []),
    rows[place],
    ...(unrated ? [`  ${name} ${unrated}.`] : []),
  ]);

  const hasRepeats = pairs.some(({ wins, distinct }) => distinct < wins[0] + wins[1]);
  const notes = [
    ...tooClose.map(([upper, lower]) => `These games cannot tell ${upper} and ${lower} apart.`),
    ...(hasRepeats ? [REPEATS] : []),
  ];
  return [
    ...(played < planned ? [`Stopped after ${played} of ${counted(planned, 'game')}.`] : []),
    headings,
    ...table,
    '',
    ...tabulate([['Pair', 'Wins', 'Games that differ'], ...pairs.map(pairRowOf)]),
    ...(notes.length > 0 ? ['', ...notes] : []),
  ];
}

function rowOf({
  name,
  games,
  wins,
  elo,
  margin,
  meanShots,
  forfeitsByReason,
}: Standing): string[] {
  return [
    name,
    String(games),
    String(wins),
    elo === null || margin === null ? '-' : `${Math.round(elo)} ± ${Math.round(margin)}`,
    meanShots?.toFixed(1) ?? '-',
    Object.entries(forfeitsByReason)
      .map(([reason, count]) => `${count} ${reason}`)
      .join(', ') || '0',
  ];
}

function pairRowOf({ names, wins, distinct }: Pair): string[] {
  return [names.join(' against '), wins.join('–'), `${distinct} of ${wins[0] + wins[1]}`];
}
