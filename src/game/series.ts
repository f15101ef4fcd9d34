import { fromCallback } from 'xstate';
import type { MatchSnapshot } from '../../machines/match.js';
import { eventOf, type Move } from '../../machines/move.js';
import type { Judging } from '../../machines/play/referee.js';
import { FORFEITS, type Report } from '../../machines/play/report.js';
import { NO_SCORE, scoreAfter } from '../../machines/play/score.js';
import { COMPUTER, type Level } from '../../machines/play/seats.js';
import type { Request, Series } from '../../machines/play/series.js';
import type { MatchRecord } from '../../machines/record.js';
import { viewOf } from '../../machines/view.js';
import { formatCell } from '../domain/coordinate.js';
import { oneOf } from '../domain/input.js';
import type { Placement } from '../domain/placement.js';
import { distinct, parseNames, type Names, type PlayerId } from '../domain/player.js';
import { deriveSeed } from '../domain/random.js';
import { andThen, ok, orThrow, refuse, type Result } from '../domain/result.js';
import type { Shot } from '../domain/shot.js';
import { Game } from './game.js';
import type { GameOptions } from './options.js';

/** The part of a series that is not read off its `Game`. */
export type Lasting = Partial<Omit<Series, 'record' | 'phase' | 'turn'>> & Pick<Series, 'seed'>;

type Position = { game: Game; snapshot: MatchSnapshot; shots: readonly Shot[] };

/**
 * A series is plain data, and its `Game` could be replayed from its record for every move. This spares
 * that. A `Game` moves on, so each record keeps the snapshot that goes with it.
 */
const positions = new WeakMap<MatchRecord, Position>();

/** The referee's `judge`: what a request does to a match, its score and its rematch. */
export const judge = fromCallback<Judging>(({ receive, sendBack }) =>
  receive(({ series, request }) => {
    const next = afterRequest(series, request);
    sendBack(
      next.ok ? { type: 'ALLOWED', next: next.value } : { type: 'REFUSED', refusal: next.error },
    );
  }),
);

/** The series whose present match is this game, which nothing else may then move. */
export function seriesOf(game: Game, lasting: Lasting, record = game.record()): Series {
  const { snapshot, shots, phase, turn } = game;
  positions.set(record, { game, snapshot, shots });
  const { score = NO_SCORE, rematchAskedBy = [], computer, seed, draft, meta } = lasting;
  return { record, phase, turn, score, rematchAskedBy, computer, seed, draft, meta };
}

/** The names of a match's players, if they can be used and told apart. */
export function namesFor(names: Partial<Names> = {}, computer?: Level): Result<Names> {
  return andThen(parseNames({ ...names, p2: names.p2 ?? (computer && 'Computer') }), distinct);
}

/** The first match of a series, with the computer's fleet in place if it plays. */
export function beginSeries(options: GameOptions, lasting: Lasting, fleet?: Placement[]): Series {
  const game = new Game(options);
  if (fleet) orThrow(game.placeFleet(COMPUTER, fleet));
  return seriesOf(game, lasting);
}

/** What a player may see of a series' present match; without one, what both may. */
export function seenBy(
  { record, meta }: Series,
  viewer: PlayerId | null,
): Pick<Report, 'view' | 'shots' | 'forfeit'> {
  const { snapshot, shots } = positions.get(record) ?? replay(record);
  const forfeit = record.resigned && oneOf(FORFEITS, meta?.forfeit);
  return { view: viewOf(snapshot, viewer, record.names), shots, forfeit };
}

function afterRequest(series: Series, request: Request): Result<Series> {
  switch (request.type) {
    case 'KEEP_DRAFT':
      return ok({ ...series, draft: request.draft });
    case 'JOIN':
      if (series.phase === 'won') return refuse('wrong-phase', 'This match is already over.');
      if (request.name === undefined) return ok(series);
      return andThen(namesFor({ ...series.record.names, p2: request.name }), (names) =>
        ok({ ...series, record: { ...series.record, names } }),
      );
    case 'MOVE':
      return afterMove(series, request.player, request.move);
  }
}

function afterMove(series: Series, player: PlayerId, move: Move): Result<Series> {
  const { record } = series;
  const game = gameAt(record);
  const draft = series.computer && player === COMPUTER ? series.draft : undefined;
  const lasting = { ...series, draft };
  if (move.type === 'rematch') return rematchOf(game, lasting);
  return andThen(game.play(eventOf(player, move)), (shots) => {
    if (shots.length === 0) return ok(seriesOf(game, lasting));
    // The record is added to, since writing it out again would cost more than the shot.
    const cells = shots.map(({ at }) => formatCell(record.rules, at));
    return ok(seriesOf(game, lasting, { ...record, shots: [...record.shots, ...cells] }));
  });
}

function rematchOf(game: Game, series: Series): Result<Series> {
  if (!game.winner) {
    return refuse('wrong-phase', 'A rematch can begin only when this match is over.');
  }
  const score = scoreAfter(series.score, game.winner);
  // Without a seed of its own, the computer would open with the same shots again.
  const seed = deriveSeed(series.seed);
  const meta = series.meta && { ...series.meta, forfeit: undefined };
  return ok(seriesOf(game.rematch(), { ...series, score, seed, meta, rematchAskedBy: [] }));
}

/** A `Game` that stands where a record does. After a move that was taken back, its own is ahead. */
function gameAt(record: MatchRecord): Game {
  const position = positions.get(record);
  const isThere = position && position.game.snapshot === position.snapshot;
  return (isThere ? position : replay(record)).game;
}

function replay(record: MatchRecord): Position {
  const game = orThrow(Game.fromRecord(record));
  const position = { game, snapshot: game.snapshot, shots: game.shots };
  positions.set(record, position);
  return position;
}
