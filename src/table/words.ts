import { formatCell } from '../domain/coordinate.js';
import { opponentOf, PLAYERS, type PlayerId } from '../domain/player.js';
import { known } from '../domain/result.js';
import { presetOf, type Rules, type RulesFields } from '../domain/rules.js';
import type { Shot } from '../domain/shot.js';
import type { View } from '../domain/view.js';
import type { Fault } from '../referee/forfeit.js';
import { isSeatFree, isWithdrawn } from '../referee/report.js';
import { matchesPlayed, scoreAfter } from '../referee/score.js';
import { playersHere, soleViewer } from '../referee/seats.js';
import { lastTurnAt } from './marks.js';
import type { Screen } from './screen.js';

/** Each touching rule in a player's words. */
export const TOUCHING_WORDS: Readonly<Record<Rules['touching'], string>> = {
  allowed: 'ships may touch',
  corners: 'ships may touch only at corners',
  never: 'ships may not touch',
};

/** What goes with the link to a player's own seat. */
export const PRIVATE_LINK =
  'This link and its code are private: whoever has them sees your fleet and plays as you.';

/** That the server has lost moves. */
export const SETBACK =
  'The server has gone back to an earlier moment of this match, perhaps from a backup. Play goes on from there.';

const STILL_FREE =
  'A seat is still free, but this link is only for watching. To play, ask for the whole invitation.';

const GONE =
  'The server no longer has this match, or this seat in it. Ask whoever runs the server, or start a new match.';

const TURN_WORDS: Readonly<Record<Rules['turn'], string>> = {
  alternate: 'turns alternate',
  againOnHit: 'a hit earns another shot',
  salvo: 'a shot for each ship afloat',
  volley: 'a volley of a shot for each ship afloat',
};

const LANDING_WORDS: Readonly<Record<Shot['outcome'], readonly [own: string, other: string]>> = {
  miss: ['You miss', 'misses'],
  hit: ['You hit!', 'hits!'],
  sunk: ['You sink a ship!', 'sinks a ship!'],
};

/** The rules in one line. */
export function describeRules(rules: Rules): string {
  const { rows, columns, touching, turn, hits, sinking } = rules;
  const giveaway = describeGiveaway(rules);
  return [
    `${rows}×${columns}`,
    TOUCHING_WORDS[touching],
    TURN_WORDS[turn],
    hits === 'named' && 'named hits',
    sinking && (giveaway ? `silent sinking (${giveaway})` : 'silent sinking'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** That a silent sinking is no secret where hits name their ship, or each ship afloat has a shot. */
export function describeGiveaway({
  turn,
  hits,
  sinking,
}: Pick<RulesFields, 'turn' | 'hits' | 'sinking'>): string | undefined {
  if (sinking !== 'silent') return undefined;
  if (turn === 'salvo' || turn === 'volley') return 'the count of shots still gives a sinking away';
  return hits === 'named' ? 'the count of named hits still gives a sinking away' : undefined;
}

/** The fleet in one line. */
export function describeFleet({ fleet }: Rules): string {
  return `${fleet.length === 1 ? 'one ship' : 'ships'} of ${fleet.map(({ length }) => length).join(', ')}`;
}

/** The rules by their preset's name, if they have one. */
export function nameRules(rules: Rules): string {
  const preset = presetOf(rules);
  return preset ? capitalised(preset) : `${describeRules(rules)}, ${describeFleet(rules)}`;
}

/** A word as it begins a sentence. */
export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** A shot as a sentence. */
export function describeShot({ players, rules }: View, shot: Shot): string {
  return `${players[shot.by].name} fired at ${formatCell(rules, shot.at)}: ${resultOf(shot)}.`;
}

/** What a shot did, with the ship if it is told. */
export function resultOf({ outcome, ship }: Shot): string {
  return ship === undefined ? outcome : `${ship} ${outcome}`;
}

/** The shots that are still news: the last shot or volley fired from this device, and any since. */
export function latestShots({ shots, seats, view }: Screen): readonly Shot[] {
  const isWatched = playersHere(seats).length === 0;
  let first = shots.findLastIndex((shot) => isWatched || seats[shot.by] === 'here');
  while (view.rules.turn === 'volley' && first > 0 && shots[first - 1].by === shots[first].by)
    first--;
  return shots.slice(Math.max(first, 0));
}

/** The news in at most two sentences. A run of shots is told by its hits or, briefly, by the count of several. */
export function describeNews(screen: Screen, isBrief = false): { text: string; isHit: boolean }[] {
  const { view } = screen;
  const news = latestShots(screen);
  const answer = news.filter(({ by }) => by !== news[0].by);
  // A salvo is told shot by shot while it lasts, and whole once it has been answered.
  const own =
    view.rules.turn === 'salvo' && answer.length > 0
      ? lastTurnAt(screen.shots, answer[0].by)
      : news.filter(({ by }) => by === news[0].by);
  return [own, answer]
    .filter((run) => run.length > 0)
    .map((run) => ({
      text: describeRun(view, run, isBrief),
      isHit: run.some(({ outcome }) => outcome !== 'miss'),
    }));
}

/** One player's run of shots in a sentence. */
export function describeRun(view: View, run: readonly Shot[], isBrief: boolean): string {
  if (run.length === 1) return describeShot(view, run[0]);
  const hits = run.filter(({ outcome }) => outcome !== 'miss');
  const told =
    isBrief && hits.length > 1
      ? countHits(hits)
      : hits.map((shot) => `${resultOf(shot)} at ${formatCell(view.rules, shot.at)}`);
  return `${view.players[run[0].by].name} fired ${run.length} shots: ${told.join(', ') || 'all missed'}.`;
}

function countHits(hits: readonly Shot[]): string[] {
  const sunk = hits.filter(({ outcome }) => outcome === 'sunk');
  const losses = sunk.length > 1 ? [`${sunk.length} ships sunk`] : sunk.map(resultOf);
  return [counted(hits.length, 'hit'), ...losses];
}

/** Whose shot is landing, and what it has done. */
export function describeLanding({ view: { lastShot, players }, seats }: Screen): string {
  const { by, outcome } = known(lastShot);
  const [own, other] = LANDING_WORDS[outcome];
  return by === soleViewer(seats) ? own : `${players[by].name} ${other}`;
}

/** Who is to move, who is being waited for, or who has won. */
export function describeTurn({ view, seats, presence }: Screen): string {
  const { turn, players, winner } = view;
  if (winner) return describeEnd({ view, presence })[0];
  if (!turn) {
    const placing = PLAYERS.filter((id) => !players[id].ready).map((id) => players[id].name);
    return `Waiting for ${placing.join(' and ')}`;
  }
  const { name } = players[turn];
  return seats[turn] === 'computer' ? `${name} is aiming…` : `${name}'s turn`;
}

/** What remains of a salvo, or of a volley that is being marked. */
export function describeShotsLeft({
  view: { shotsLeft, rules },
  marked,
  kind,
  isBusy,
}: Screen): string | undefined {
  if (shotsLeft === undefined || kind === 'landing') return undefined;
  if (rules.turn !== 'volley') return `${counted(shotsLeft, 'shot')} left`;
  if (kind !== 'aiming' || isBusy) return counted(shotsLeft, 'shot');
  return marked.length < shotsLeft
    ? `${shotsLeft - marked.length} of ${shotsLeft} to mark`
    : 'ready to fire';
}

/** Who won and who resigned, if anyone did, or that the invitation was withdrawn. */
export function describeEnd({
  view,
  forfeit,
  presence,
}: Pick<Screen, 'view' | 'forfeit' | 'presence'>): string[] {
  const { players, winner, resigned } = view;
  if (isWithdrawn({ view, presence })) return [`${players.p1.name} withdrew the invitation.`];
  const how = forfeit ? `forfeited (${forfeit})` : 'resigned';
  return [
    ...(winner ? [`${players[winner].name} wins!`] : []),
    ...(resigned ? [`${players[resigned].name} ${how}.`] : []),
  ];
}

/** What a bot wrote before it forfeited, each part with the words that introduce it. */
export function evidenceOf({ line, errors }: Fault): { label: string; text: string }[] {
  return [
    ...(line ? [{ label: 'It wrote:', text: line }] : []),
    ...(errors ? [{ label: 'Its standard error ended:', text: errors }] : []),
  ];
}

/** Whether the match has ended badly for everyone at the device. */
export function isDefeat({ view: { winner }, seats }: Screen): boolean {
  return winner !== null && soleViewer(seats) === opponentOf(winner);
}

/** The wins in a run of rematches, once there has been one. */
export function describeScore({ score, view }: Screen): string | undefined {
  if (matchesPlayed(score) === 0) return undefined;
  const { p1, p2 } = scoreAfter(score, view.winner);
  return `Score: ${view.players.p1.name} ${p1}, ${view.players.p2.name} ${p2}.`;
}

/** Trouble in reaching a server. */
export function describeContact({
  contact,
  reason,
}: Pick<Screen, 'contact' | 'reason'>): string | undefined {
  if (contact === 'gone') return GONE;
  return contact === 'lost' ? (reason ?? 'The connection is lost. Reconnecting…') : undefined;
}

/** What has become of a move that the server has not yet answered. */
export function describeWait({
  isBusy,
  contact,
}: Pick<Screen, 'isBusy' | 'contact'>): string | undefined {
  return isBusy && contact === 'lost'
    ? 'Your move will be sent when the connection is back.'
    : undefined;
}

/** What a player or a watcher of a match on a server should know, for as long as it is so. */
export function describeNotice(screen: Screen): string | undefined {
  if (screen.isSetBack) return SETBACK;
  return isSeatFree(screen) && playersHere(screen.seats).length === 0 ? STILL_FREE : undefined;
}

/** How things stand with the player on another device. */
export function describeOther(screen: Screen): string | undefined {
  const { presence, rematchAskedBy = [], seats, view, player } = screen;
  if (!presence || screen.contact !== 'live') return undefined;
  if (isWithdrawn(screen)) return undefined;
  const isFree = isSeatFree(screen);
  if (seats[player] !== 'here') return `You are watching.${isFree ? ' A seat is free.' : ''}`;
  const other = opponentOf(player);
  const { name } = view.players[other];
  if (isFree) return 'Nobody has joined yet.';
  const isAway = presence[other] === 'away';
  if (rematchAskedBy.includes(other)) return `${name} ${isAway ? 'asked' : 'asks'} for a rematch.`;
  if (isAway) return `${name} is not connected.`;
  return rematchAskedBy.includes(player) ? `${name} has yet to agree.` : `${name} is connected.`;
}

/** The warning before a shot that the touching rule shows to be wasted. */
export function describeWaste({ wasted, view }: Screen): string | undefined {
  return wasted
    ? `No ship can be at ${formatCell(view.rules, wasted)}, so close to a sunk one.`
    : undefined;
}

/** How a player shot, with the accuracy in whole percent. */
export function tally(
  shots: readonly Shot[],
  player: PlayerId,
): { shots: number; hits: number; accuracy: number } {
  const own = shots.filter((shot) => shot.by === player);
  const hits = own.filter((shot) => shot.outcome !== 'miss').length;
  return { shots: own.length, hits, accuracy: Math.round((100 * hits) / Math.max(own.length, 1)) };
}

/** A number with its noun: "1 shot", "2 shots". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}
