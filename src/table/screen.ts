import type { ActorRefFrom } from 'xstate';
import type { SessionSnapshot } from '../../machines/session.js';
import type { SessionContext } from '../../machines/sessionContext.js';
import { stateOf, type tableMachine, type TableSnapshot } from '../../machines/table.js';
import type { Contact, AnyRefusal } from '../../machines/tableContext.js';
import { Board } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import type { Draft } from '../domain/draft.js';
import { opponentOf, type PlayerId } from '../domain/player.js';
import type { Report } from '../domain/report.js';

/** A running table. */
export type Table = ActorRefFrom<typeof tableMachine>;

type Shown = Report & {
  /** Who has the device, or is being handed it. */
  readonly player: PlayerId;
  /** Whose waters are being fired at. */
  readonly target: PlayerId | null;
  /** Whether the referee has yet to answer, so that no input is taken. */
  readonly isBusy: boolean;
  readonly contact: Contact;
  readonly aim: Coordinate | null;
  /** Whether the cell aimed at is one that the touching rule has ruled out. */
  readonly isWarned: boolean;
  readonly refusal: AnyRefusal | null;
  readonly may: Readonly<Record<'peek' | 'resign' | 'rematch', boolean>>;
};

/** The screen on which a player arranges their fleet. */
export type PlacingScreen = Shown & {
  readonly kind: 'placing';
  readonly draft: Draft;
  readonly isComplete: boolean;
};

/** All that an adapter is told of a match: the table's state, and only what may be shown in it. */
export type Screen =
  | PlacingScreen
  | (Shown & {
      readonly kind:
        'handOver' | 'aiming' | 'waiting' | 'curtain' | 'peeking' | 'resigning' | 'result';
    });

/** What there is to draw until the referee has first reported. */
export type Joining = { readonly kind: 'joining'; readonly contact: Contact };

/** All that an adapter is told of what surrounds the table. */
export type SessionScreen = Pick<
  SessionContext,
  'source' | 'open' | 'matches' | 'problem' | 'cause' | 'taken'
> & {
  readonly kind: 'lobby' | 'opening' | 'invited' | 'playing' | 'elsewhere';
  readonly table: Table | undefined;
  /** The match whose deletion is to be confirmed. */
  readonly toDelete: string | null;
  readonly isSettling: boolean;
};

const OWN_SCREENS = ['handOver', 'curtain', 'peeking', 'resigning', 'result'] as const;

/** Reads a screen off the table chart: its state says what to draw, and its tag whose fleet. */
export function screenOf(snapshot: TableSnapshot): Screen | Joining {
  const { report, secrets, placing, player, contact, aim, refusal } = snapshot.context;
  if (!report) return { kind: 'joining', contact };

  const state = stateOf(snapshot);
  const showsFleet = snapshot.hasTag('showsFleet');
  // A fleet that is being placed is drawn from its draft, beside the latest report.
  const { view } = showsFleet && secrets && !placing ? secrets : report;
  const shown: Shown = {
    ...report,
    view,
    player,
    target: view.turn && !showsFleet ? opponentOf(view.turn) : null,
    isBusy: snapshot.hasTag('busy'),
    contact,
    aim,
    isWarned: snapshot.matches({ aiming: 'warned' }),
    refusal: placing?.refusal ?? refusal,
    may: {
      peek: snapshot.can({ type: 'PEEK', player }),
      resign: snapshot.can({ type: 'RESIGN' }),
      rematch: snapshot.can({ type: 'REMATCH' }),
    },
  };
  if (showsFleet && placing) {
    const { board, hand, orientation, latest } = placing;
    const isComplete = Board.isReady(board);
    return { ...shown, kind: 'placing', draft: { board, hand, orientation, latest }, isComplete };
  }
  return { ...shown, kind: OWN_SCREENS.find((kind) => kind === state) ?? kindOfPlay(report) };
}

/** The id of the table's innermost active state, for lighting its picture. */
export function activeStateOf(snapshot: TableSnapshot): string {
  const { value } = snapshot;
  return ['table', ...(typeof value === 'string' ? [value] : Object.entries(value)[0])].join('.');
}

/** Reads the rest off the session chart. */
export function sessionScreenOf(snapshot: SessionSnapshot): SessionScreen {
  const { source, open, matches, problem, cause, taken, toDelete } = snapshot.context;
  const kinds = ['opening', 'invited', 'playing', 'elsewhere'] as const;
  const kind = kinds.find((state) => snapshot.matches({ match: state })) ?? 'lobby';
  return {
    kind,
    table: snapshot.children.table,
    source,
    open,
    matches,
    problem,
    cause,
    taken,
    toDelete: snapshot.matches({ match: 'deleting' }) ? toDelete : null,
    isSettling: snapshot.matches({ input: 'settling' }),
  };
}

/** The states that only wait, for a person or for the referee, keep the match itself on screen. */
function kindOfPlay({ view, seats }: Report): 'result' | 'aiming' | 'waiting' {
  if (view.phase === 'won') return 'result';
  return view.turn && seats[view.turn] === 'here' ? 'aiming' : 'waiting';
}
