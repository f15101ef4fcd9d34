import type { Pair, Standing, Standings } from '../arena/standings.js';
import { counted } from '../play/words.js';
import { tabulate } from './text.js';

const HEADINGS = ['Bot', 'Games', 'Wins', 'Elo (95%)', 'Shots to win', 'Forfeits'];

/** A contest's results: the rated bots, then the others with the reason, then each pair. */
export function drawStandings(result: Standings & { played: number; planned: number }): string[] {
  const { standings, pairs, tooClose, played, planned } = result;
  const [headings, ...rows] = tabulate([HEADINGS, ...standings.map(rowOf)]);
  const rated = rows.filter((_, place) => !standings[place].unrated);
  const others = standings.flatMap(({ name, unrated }, place) =>
    unrated ? [rows[place], `  ${name} ${unrated}.`] : [],
  );
  const hasRepeats = pairs.some(({ wins, distinct }) => distinct < wins[0] + wins[1]);
  const notes = [
    ...tooClose.map(([upper, lower]) => `These games cannot tell ${upper} and ${lower} apart.`),
    ...(hasRepeats
      ? ['Some games were repeats, move for move. Only those that differ count as evidence.']
      : []),
  ];
  return [
    ...(played < planned ? [`Stopped after ${played} of ${counted(planned, 'game')}.`] : []),
    ...(rated.length > 0 ? [headings, ...rated, ''] : []),
    ...(others.length > 0
      ? ['Not rated, since the games set no bound:', headings, ...others, '']
      : []),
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
