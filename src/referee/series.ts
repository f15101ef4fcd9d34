import {
  createContext,
  shotsFired,
  winnerOf,
  type MatchEvent,
  type Position,
} from '../../machines/matchContext.js';
import { eventsOf, firstInRematch, recordOf, type MatchRecord } from '../../machines/record.js';
import { viewOf } from '../../machines/view.js';
import { Coordinate, formatCell } from '../domain/coordinate.js';
import { oneOf } from '../domain/input.js';
import type { Placement } from '../domain/placement.js';
import { distinct, parseNames, type Names, type PlayerId } from '../domain/player.js';
import { deriveSeed } from '../domain/random.js';
import { andThen, type Result } from '../domain/result.js';
import type { Shot } from '../domain/shot.js';
import type { Level } from '../opponent/level.js';
import { faultIn, FORFEITS } from './forfeit.js';
import type { Ledger } from './ledger.js';
import type { Report } from './report.js';
import { scoreAfter, type Score } from './score.js';
import { COMPUTER } from './seats.js';

/** A run of rematches, as a referee holds it: the present match, and what outlasts each one. */
export type Series = {
  /** The same for each of its matches. */
  readonly id: string;
  readonly record: MatchRecord;
  /** Where the record's moves have led. */
  readonly position: Position;
  /** What came of the record's shots. */
  readonly shots: readonly Shot[];
  /** The wins before the present match. */
  readonly score: Score;
  readonly rematchAskedBy: readonly PlayerId[];
  readonly computer?: Level;
  /** Stands behind this match's random fleets and the computer's shots. */
  readonly seed: number;
  readonly ledger: Ledger;
  /** The fleet that is being arranged on this device. */
  readonly draft?: Partial<SavedDraft>;
  /** The cells that are marked on this device for a volley. */
  readonly marked?: readonly Coordinate[];
  /** What the record's file held besides the match, to be saved again. */
  readonly meta?: Readonly<Record<string, unknown>>;
};

/** What is kept of a draft between sittings: its ships, and how many random deals were seen. */
export type SavedDraft = { readonly placements: readonly Placement[]; readonly deals: number };

/** The names of a match's players, if they can be used and told apart. */
export function namesFor(names: Partial<Names> = {}, computer?: Level): Result<Names> {
  return andThen(parseNames({ ...names, p2: names.p2 ?? (computer && 'Computer') }), distinct);
}

/** What a player may see of the present match; without one, what both may. */
export function seenBy(
  { record, position, shots, meta }: Series,
  viewer: PlayerId | null,
): Pick<Report, 'view' | 'shots' | 'forfeit' | 'fault'> {
  const forfeit = record.resigned && oneOf(FORFEITS, meta?.forfeit);
  const fault = forfeit && faultIn(meta?.fault);
  return { view: viewOf(position, viewer, record.names), shots, forfeit, fault };
}

/** The present match's moves as events, from which the match can be started again. */
export function movesOf({ record, shots }: Series): Iterable<MatchEvent> {
  return eventsOf(record, (first) => {
    const player = shots[first].by;
    let due = 1;
    while (record.rules.turn === 'volley' && shots.at(first + due)?.by === player) due++;
    return { player, due };
  });
}

/** The series once the match has taken a move, and stands at this position. */
export function afterMove(series: Series, move: MatchEvent, position: Position): Series {
  const { record, shots, computer, draft } = series;
  const fired = shotsFired(position.context, move);
  const cells = fired.map(({ at }) => formatCell(record.rules, at));
  return {
    ...series,
    // Writing the fleets out again would cost more than the shot.
    record:
      cells.length > 0
        ? { ...record, shots: [...record.shots, ...cells] }
        : recordOf(position, record.names, record.shots),
    position,
    shots: [...shots, ...fired],
    draft: computer && move.player === COMPUTER ? draft : undefined,
    marked: undefined,
  };
}

/** The series at the start of its next match. */
export function rematchOf(series: Series): Series {
  const { record, score, seed, meta } = series;
  const context = createContext({ rules: record.rules, first: firstInRematch(series.position) });
  const position: Position = { value: 'setup', context };
  return {
    ...series,
    record: recordOf(position, record.names, []),
    position,
    shots: [],
    score: scoreAfter(score, winnerOf(series.position.context)),
    rematchAskedBy: [],
    // Without a seed of its own, the computer would open with the same shots again.
    seed: deriveSeed(seed),
    meta: meta && { ...meta, forfeit: undefined, fault: undefined },
  };
}

/** The seed of one random deal, which differs for each player and each time. */
export function dealSeed(seed: number, player: PlayerId, deals: number): number {
  return deriveSeed(seed, Number(player === 'p2'), deals);
}
