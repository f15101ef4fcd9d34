import { matchesPlayed } from '../../machines/play/score.js';
import { formatCell } from '../domain/coordinate.js';
import { opponentOf, PLAYERS, type PlayerId } from '../domain/player.js';
import type { Shot } from '../domain/shot.js';
import type { View } from '../domain/view.js';
import type { Screen } from './screen.js';
import { describeEnd, describeShot } from './words.js';

/** One line of a match's story: the event or the state, and what it meant. */
export type Line = { readonly cause: string; readonly text: string };

/** A line that the match itself keeps no trace of: whose it is and, in a battle, after how many shots. */
export type LocalEvent = Line & { readonly player: PlayerId; readonly shots: number | null };

/** The story of a match so far. It is read off a screen, and has no secret that the game hides. */
export function storyOf(screen: Screen, localEvents: readonly LocalEvent[] = []): Line[] {
  const { view, shots, score, seats } = screen;
  const { players, turn, phase, resigned } = view;
  const first = shots.at(0)?.by ?? turn;
  const opening = matchesPlayed(score) > 0 ? 'A rematch begins' : 'The match begins';
  const after = (count: number): Line[] => localEvents.filter((event) => event.shots === count);
  const placingOf = (player: PlayerId): Line[] => [
    ...localEvents.filter((event) => event.shots === null && event.player === player),
    ...only(players[player].ready, 'PLACE_FLEET', `${players[player].name}'s fleet is accepted.`),
  ];
  const [end, how] = describeEnd(screen);
  return [
    { cause: 'setup', text: `${opening}, with an actor for each ship.` },
    ...(seats.p2 === 'computer' ? PLAYERS.toReversed() : PLAYERS).flatMap(placingOf),
    ...only(
      first,
      'inProgress',
      `The battle begins, and ${players[first ?? 'p1'].name} fires first.`,
    ),
    ...after(0),
    ...movesOf(screen).flatMap((move) => [
      firingOf(view, move),
      ...move.filter(({ outcome }) => outcome !== 'miss').map((shot) => hitOf(view, shot)),
      ...after(shots.indexOf(move[0]) + move.length),
    ]),
    ...only(resigned, 'RESIGN', how),
    ...only(phase === 'won', 'won', end),
  ];
}

/** What a person did between two screens that left no mark on the match: a step of placing, or a refusal. */
export function localEventsBetween(before: Screen, screen: Screen): LocalEvent[] {
  const { player, view, refusal } = screen;
  const { name } = view.players[player];
  const at = { player, shots: view.phase === 'setup' ? null : screen.shots.length };
  if (refusal && refusal !== before.refusal) {
    const what = screen.kind === 'placing' ? 'placement' : 'move';
    // A refusal's message can tell where a ship lies.
    return [{ ...at, cause: 'refused', text: `${name}'s ${what} is refused: ${refusal.code}.` }];
  }
  if (before.kind !== 'placing' || screen.kind !== 'placing' || before.player !== player) return [];

  const [old, next] = [before, screen].map(({ draft }) => draft.board.fleet.ships);
  const changed = next.filter(
    ({ cells }, index) => JSON.stringify(cells) !== JSON.stringify(old[index].cells),
  );
  if (changed.length === 0) return [];
  const ships = changed.length === 1 ? `the ${changed[0].name}` : `${changed.length} ships`;
  const deed = changed.some(({ cells }) => cells) ? 'places' : 'takes back';
  return [{ ...at, cause: 'placing', text: `${name} ${deed} ${ships}.` }];
}

function only(condition: unknown, cause: string, text: string): Line[] {
  return condition ? [{ cause, text }] : [];
}

/** The shots, grouped by the event that fired them. */
function movesOf({ view, shots }: Screen): Shot[][] {
  const moves: Shot[][] = [];
  for (const shot of shots) {
    const last = moves.at(-1);
    if (view.rules.turn === 'volley' && last?.[0].by === shot.by) last.push(shot);
    else moves.push([shot]);
  }
  return moves;
}

function firingOf(view: View, move: readonly Shot[]): Line {
  if (view.rules.turn !== 'volley') return { cause: 'FIRE', text: describeShot(view, move[0]) };
  const results = move.map(({ at, outcome }) => `${formatCell(view.rules, at)} ${outcome}`);
  const { name } = view.players[move[0].by];
  return { cause: 'FIRE_VOLLEY', text: `${name} fired a volley: ${results.join(', ')}.` };
}

function hitOf(view: View, shot: Shot): Line {
  const { name } = view.players[opponentOf(shot.by)];
  const ship = shot.ship
    ? `${name}'s ${shot.ship}`
    : `${name}'s ship at ${formatCell(view.rules, shot.at)}`;
  const afloat = view.rules.sinking ? '' : ', and stays afloat';
  const fate = shot.outcome === 'sunk' ? ', and is sunk' : afloat;
  return { cause: 'HIT', text: `The actor of ${ship} counts it${fate}.` };
}
