import type { Move } from '../../machines/move.js';
import type { Contact } from '../connection/context.js';
import type { Problem } from '../connection/problem.js';
import { alreadyFired } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import { isOnBoard, isSameCell } from '../domain/geometry.js';
import { opponentOf, type PlayerId } from '../domain/player.js';
import { known, ok, refuse, type Result } from '../domain/result.js';
import type { View } from '../domain/view.js';
import type { Secrets } from '../referee/context.js';
import type { AnyRefusal } from '../referee/refusal.js';
import { positionKey, type Report } from '../referee/report.js';
import { rewound } from '../referee/rewind.js';
import { matchesPlayed } from '../referee/score.js';
import { playersHere, soleViewer } from '../referee/seats.js';
import type { PlacingContext } from './placing.chart.js';

/** The screens that a state of the table can be tagged with. */
export const SCREENS = [
  'placing',
  'handOver',
  'aiming',
  'landing',
  'waiting',
  'curtain',
  'peeking',
  'resigning',
  'result',
] as const;

/** One of those screens. */
export type ScreenKind = (typeof SCREENS)[number];

/** All that the table knows. Only `secrets` and `placing` hold what someone here may not see. */
export type TableContext = {
  /** Whether the match was begun earlier, so that nobody is known to have the device. */
  readonly isResumed: boolean;
  /** The link that offers the other seat at a server, if this device has it. */
  readonly invitation: string | null;
  /** The referee's last word, which may have shots that the people here have yet to see. */
  readonly latest: Report | null;
  /** As much of `latest` as they have been shown. */
  readonly report: Report | null;
  /** Who has the device, or is being handed it. */
  readonly player: PlayerId;
  /** Who is being asked whether they give up. */
  readonly resigner: PlayerId;
  readonly secrets: Secrets | null;
  readonly placing: PlacingContext | null;
  readonly aim: Coordinate | null;
  /** The cells chosen so far for a volley, in order. */
  readonly marked: readonly Coordinate[];
  readonly refusal: AnyRefusal | null;
  readonly contact: Contact;
  /** Why the server turns the connection away, if it has said. */
  readonly reason: Problem | null;
  /** The move that the referee has yet to answer. */
  readonly sent: Move | null;
};

const MOST_SHOTS_TO_LAND = 20;

/** The report that is on the screen. Every state but `joining` has one. */
export function shownIn({ report }: TableContext): Report {
  return known(report);
}

/** The referee's last report, of which the same holds. */
export function latestIn({ latest }: TableContext): Report {
  return known(latest);
}

/** The player here who has a fleet to place. */
export function placerHere({ seats, view }: Report): PlayerId | undefined {
  return playersHere(seats).find((player) => view.phase === 'setup' && !view.players[player].ready);
}

/** The player here who has a shot to fire. */
export function shooterHere({ seats, view }: Report): PlayerId | undefined {
  return playersHere(seats).find((player) => player === view.turn);
}

/** Whether the screen stays as it is around a shot. After one at a friend elsewhere, it offers the next match. */
export function landsInPlace({ seats, view }: Report): boolean {
  const viewer = soleViewer(seats);
  return (
    viewer !== null && (view.lastShot?.by !== viewer || seats[opponentOf(viewer)] === 'computer')
  );
}

/** Who should have the device now. A spectator looks on from the first player's side. */
export function nextAtDevice(report: Report): PlayerId {
  return placerHere(report) ?? shooterHere(report) ?? playersHere(report.seats).at(0) ?? 'p1';
}

/** The cells marked for a volley once a player has chosen one more, or has chosen one again. */
export function toggleMark(
  view: View,
  owner: PlayerId,
  marked: readonly Coordinate[],
  at: Coordinate,
): Result<Coordinate[]> {
  const others = marked.filter((cell) => !isSameCell(cell, at));
  if (others.length < marked.length) return ok(others);
  if (view.players[owner].cells[at.row][at.column] !== 'unfired')
    return alreadyFired(view.rules, at);
  return marked.length === view.shotsLeft
    ? refuse('wrong-count', 'Every shot is aimed. Fire, or choose a marked cell to take it back.')
    : ok([...marked, at]);
}

/** Whether a report is of another match in the series than the one that is shown. */
export function isAnotherMatch({ report }: TableContext, { score }: Report): boolean {
  return report !== null && matchesPlayed(report.score) !== matchesPlayed(score);
}

/** How many of the latest report's shots have been shown. The first report of a match is shown whole. */
export function shotsShown(context: TableContext): number {
  const { report } = context;
  return report && !isAnotherMatch(context, latestIn(context)) ? report.shots.length : Infinity;
}

/** Whether the shots that have yet to be shown are more than a turn and its answer, or too many to sit through. */
export function isFarBehind(context: TableContext): boolean {
  const unseen = latestIn(context).shots.slice(shotsShown(context));
  const turns = unseen.filter(({ by }, index) => by !== unseen.at(index + 1)?.by);
  return turns.length > 2 || unseen.length > MOST_SHOTS_TO_LAND;
}

/** Shows the latest report up to a shot. A refusal and a volley's marks belong to one position, and end with it. */
export function showing(context: TableContext, shots: number): Partial<TableContext> {
  if (!context.latest) return {};
  const report = rewound(context.latest, shots);
  if (!context.report) return { report, marked: keptMarks(report) };
  return positionKey(report) === positionKey(context.report)
    ? { report }
    : { report, marked: [], refusal: null };
}

/** The marks from before a reload, as far as they can be made: a file may have been edited. */
function keptMarks({ view, marked = [] }: Report): Coordinate[] {
  const { rules, turn } = view;
  if (rules.turn !== 'volley' || !turn) return [];
  return marked
    .filter((at) => isOnBoard(rules, at))
    .reduce<Coordinate[]>((cells, at) => {
      const more = toggleMark(view, opponentOf(turn), cells, at);
      return more.ok ? more.value : cells;
    }, []);
}
