import type { Move } from '../../machines/move.js';
import { phaseOf, turnOf } from '../../machines/view.js';
import { Board } from '../domain/board.js';
import { Coordinate } from '../domain/coordinate.js';
import type { PlayerId } from '../domain/player.js';
import type { View } from '../domain/view.js';
import type { Level } from '../opponent/level.js';
import type { Conditions } from './ledger.js';
import type { AnyRefusal } from './refusal.js';
import type { Report } from './report.js';
import { COMPUTER, soleViewer, type Seats } from './seats.js';
import { dealSeed, seenBy, type SavedDraft, type Series } from './series.js';

/** What a referee starts from. */
export type RefereeInput = { readonly series: Series; readonly seats: Seats };

/** What a referee holds. Players are told only of `series`, which `next` replaces once it is saved. */
export type RefereeContext = RefereeInput & {
  readonly next: Series;
  readonly queue: readonly RefereeRequest[];
  /** The request in hand. There is none while the computer takes its turn. */
  readonly request: RefereeRequest | null;
};

/** A change that a referee is asked to make. It is answered if it has an `id`. */
export type RefereeRequest = Conditions & { readonly id?: number } & (
    | { readonly type: 'MOVE'; readonly player: PlayerId; readonly move: Move }
    | { readonly type: 'JOIN'; readonly name?: string }
    | { readonly type: 'KEEP_DRAFT'; readonly draft: SavedDraft }
    | { readonly type: 'KEEP_MARKS'; readonly marked: readonly Coordinate[] }
  );

/** What a referee can be asked: for a change, or for one player's own view. */
export type ToReferee =
  { type: 'REQUEST'; request: RefereeRequest } | { type: 'LOOK'; viewer: PlayerId };

/** A player's own view, with the fleet that they have begun and the seed of their random deals. */
export type Secrets = { readonly view: View; readonly draft: SavedDraft; readonly seed: number };

/** What a referee sends its table. A report has only what everyone at the device may see. */
export type ToTable =
  | { type: 'REPORT'; report: Report }
  | { type: 'ACCEPTED'; report: Report }
  | { type: 'REFUSED'; refusal: AnyRefusal }
  | { type: 'SHOWN'; secrets: Secrets }
  | NotSaved;

/** A change for the `save` actor, which answers SAVED or NOT_SAVED. */
export type SaveSeries = { type: 'SAVE'; series: Series; next: Series };

/** That saving has failed, with a sentence on why. A match that cannot be written at all `isUnwritable`. */
export type NotSaved = { type: 'NOT_SAVED'; cause: string; isUnwritable?: boolean };

/** What the computer chooses its move from. */
export type ComputerTurn = { readonly view: View; readonly level?: Level; readonly seed: number };

/** Whether the computer has a fleet to place, or a shot to fire. */
export function computerIsDue({ computer, position }: Series): boolean {
  const hasNoFleet =
    phaseOf(position) === 'setup' && !Board.isReady(position.context.boards[COMPUTER]);
  return computer !== undefined && (hasNoFleet || turnOf(position) === COMPUTER);
}

/** The computer's own view, and a seed that tells nothing of its fleet by its shots. */
export function computerTurnIn(series: Series): ComputerTurn {
  const { view } = seenBy(series, COMPUTER);
  const seed = view.phase === 'setup' ? dealSeed(series.seed, COMPUTER, 0) : series.seed;
  return { view, level: series.computer, seed };
}

/** The saved series, as everyone at a device may see it. */
export function reportOf({ series, seats }: RefereeContext): Report {
  const { score, marked } = series;
  return { ...seenBy(series, soleViewer(seats)), seats, score, marked };
}

/** What only one player at a device may see. */
export function secretsOf(series: Series, viewer: PlayerId): Secrets {
  const { placements = series.record.fleets[viewer], deals = 0 } = series.draft ?? {};
  return { view: seenBy(series, viewer).view, draft: { placements, deals }, seed: series.seed };
}
