import type { ActorRefFrom, StateValue } from 'xstate';
import { screenKindOf, type tableMachine, type TableSnapshot } from '../../machines/table.js';
import type { Contact, ScreenKind } from '../../machines/tableContext.js';
import { Board } from '../domain/board.js';
import { parseCell, type Coordinate } from '../domain/coordinate.js';
import type { Draft } from '../domain/draft.js';
import { isOnBoard } from '../domain/geometry.js';
import { opponentOf, type PlayerId } from '../domain/player.js';
import type { Move, Report } from '../domain/report.js';
import type { AnyRefusal } from '../domain/result.js';
import type { Rules } from '../domain/rules.js';
import { isWasted } from '../domain/view.js';

export type { Answer, TableInput } from '../../machines/tableContext.js';

/** A running table. */
export type TableActor = ActorRefFrom<typeof tableMachine>;

/** How things stand with the referee. */
type Standing = {
  /** Whether a move has yet to be answered, so that no input is taken. */
  readonly isBusy: boolean;
  readonly contact: Contact;
  /** Why the server turns the connection away, if it has said. */
  readonly reason: string | null;
};

type Shown = Report &
  Standing & {
    /** Who has the device, or is being handed it. */
    readonly player: PlayerId;
    /** Whose waters are being fired at. */
    readonly target: PlayerId | null;
    readonly aim: Coordinate | null;
    /** The cells chosen so far for a volley or, while `isBusy`, those of the shots in flight. */
    readonly marked: readonly Coordinate[];
    /** A cell that is aimed at or marked, although the touching rule has ruled it out. */
    readonly wasted: Coordinate | undefined;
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
export type Screen = PlacingScreen | (Shown & { readonly kind: Exclude<ScreenKind, 'placing'> });

/** What there is to draw until the referee has first reported. */
export type Joining = Standing & { readonly kind: 'joining' };

/** Reads a screen off the table chart: its tags say what to draw, and whose fleet. */
export function screenOf(snapshot: TableSnapshot): Screen | Joining {
  const { report, secrets, placing, player, resigner, aim, marked, refusal } = snapshot.context;
  const { contact, reason, sent } = snapshot.context;
  const kind = screenKindOf(snapshot);
  if (!report || !kind) return { kind: 'joining', isBusy: sent !== null, contact, reason };

  const showsFleet = snapshot.hasTag('showsFleet');
  // A fleet that is being placed is drawn from its draft, beside the latest report.
  const { view } = showsFleet && secrets && !placing ? secrets : report;
  const shooter = kind === 'landing' ? view.lastShot?.by : view.turn;
  const shown: Shown = {
    ...report,
    view,
    player: kind === 'resigning' ? resigner : player,
    target: shooter && !showsFleet ? opponentOf(shooter) : null,
    isBusy: snapshot.hasTag('busy'),
    contact,
    reason,
    aim,
    marked: sent ? cellsOf(view.rules, sent) : kind === 'aiming' ? marked : [],
    wasted: (aim ? [aim] : marked).find(
      (at) => kind === 'aiming' && isWasted(view, opponentOf(player), at),
    ),
    refusal: (showsFleet ? placing?.refusal : null) ?? refusal,
    may: {
      peek: snapshot.can({ type: 'PEEK', player }),
      resign: snapshot.can({ type: 'RESIGN' }),
      rematch: snapshot.can({ type: 'REMATCH' }),
    },
  };
  if (kind !== 'placing') return { ...shown, kind };
  if (!placing) return { ...shown, kind: 'waiting' };
  const { board, hand, orientation, latest } = placing;
  const isComplete = Board.isReady(board);
  return { ...shown, kind, draft: { board, hand, orientation, latest }, isComplete };
}

function cellsOf(rules: Rules, move: Move): Coordinate[] {
  const targets = 'targets' in move ? move.targets : 'target' in move ? [move.target] : [];
  return targets
    .map((target) => parseCell(rules, target))
    .flatMap((cell) => (cell.ok && isOnBoard(rules, cell.value) ? cell.value : []));
}

/** The id of the table's innermost active state, for lighting its picture. */
export function activeStateOf(snapshot: TableSnapshot): string {
  const pathOf = (value: StateValue): string[] =>
    typeof value === 'string'
      ? [value]
      : Object.entries(value).flatMap(([key, inner = {}]) => [key, ...pathOf(inner)]);
  return ['table', ...pathOf(snapshot.value)].join('.');
}
