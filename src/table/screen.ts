import type { Coordinate } from '../domain/coordinate.js';
import type { PlayerId } from '../domain/player.js';
import type { ErrorCode, Refusal } from '../domain/result.js';
import type { Shot } from '../domain/shot.js';
import type { View } from '../domain/view.js';
import type { Fault, Forfeit } from '../referee/forfeit.js';
import type { ServerErrorCode } from '../referee/refusal.js';
import type { Presence } from '../referee/report.js';
import type { Score } from '../referee/score.js';
import type { Seats } from '../referee/seats.js';
import type { Draft } from './draft.js';

/** What every screen has. */
export type ScreenBase = {
  /** The match, with only the ships that may be drawn now. While placing, those are the draft's. */
  readonly view: View;
  /** The shots that have landed so far. */
  readonly shots: readonly Shot[];
  /** Who has the device, or is being handed it. A spectator looks on from `p1`'s side. */
  readonly player: PlayerId;
  /** Whose waters are being fired at. */
  readonly target: PlayerId | null;
  readonly seats: Seats;
  /** Each player's wins in the matches before this one. */
  readonly score: Score;
  /** A cell that has been pointed at once, and waits to be confirmed. */
  readonly aim: Coordinate | null;
  /** The cells chosen so far for a volley or, while `isBusy`, those of the shots in flight. */
  readonly marked: readonly Coordinate[];
  /** A cell that is aimed at or marked, although the touching rule has ruled it out. */
  readonly wasted: Coordinate | null;
  /** Why the last step was refused, with a sentence for the player. */
  readonly refusal: Refusal<ErrorCode | ServerErrorCode> | null;
  /** Which of `PEEK`, `RESIGN` and `REMATCH` would be taken. */
  readonly may: { readonly peek: boolean; readonly resign: boolean; readonly rematch: boolean };
  /** Whether a move has yet to be answered, so that no input is taken. */
  readonly isBusy: boolean;
  /** Whether the server can be reached; `gone` is for good. On one device it is always `live`. */
  readonly contact: 'live' | 'lost' | 'gone';
  /** Why the server turns the connection away, if it has said. */
  readonly reason: string | null;
  /** The link to send, while the other seat at a server is free. */
  readonly invitation?: string;
  /** On a server, whether each player has joined, and is there. */
  readonly presence?: Readonly<Record<PlayerId, Presence>>;
  /** On a server, who has asked for a rematch. */
  readonly rematchAskedBy?: readonly PlayerId[];
  /** Whether the server has lost moves that it had told of, since the last move from here. */
  readonly isSetBack?: boolean;
  /** Why the player who resigned was made to, in a record from the arena. */
  readonly forfeit?: Forfeit;
  /** What went wrong in that forfeit. */
  readonly fault?: Fault;
};

/** The screen on which a player arranges their fleet. */
export type PlacingScreen = ScreenBase & {
  readonly kind: 'placing';
  readonly draft: Draft;
  readonly isComplete: boolean;
};

/** All that an interface is told of a match, as plain JSON: what to draw, and nothing that is hidden. */
export type Screen =
  | PlacingScreen
  | (ScreenBase & {
      readonly kind:
        | 'handOver'
        | 'aiming'
        | 'landing'
        | 'waiting'
        | 'curtain'
        | 'peeking'
        | 'resigning'
        | 'result';
    });
