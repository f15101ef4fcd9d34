import type { ActorRefFrom } from 'xstate';
import { targetsIn, type Move } from '../../machines/move.js';
import { Board } from '../domain/board.js';
import { parseCell, type Coordinate } from '../domain/coordinate.js';
import { isOnBoard } from '../domain/geometry.js';
import { opponentOf, type PlayerId } from '../domain/player.js';
import type { Rules } from '../domain/rules.js';
import { isWasted, type ShipView, type View } from '../domain/view.js';
import { isSeatFree } from '../referee/report.js';
import type { Draft } from './draft.js';
import type { Screen, ScreenBase } from './screen.js';
import { screenKindOf, type tableMachine, type TableSnapshot } from './table.chart.js';

/** A running table chart. */
export type TableActor = ActorRefFrom<typeof tableMachine>;

/** What there is to draw until the referee has first reported. */
export type Joining = Pick<Screen, 'isBusy' | 'contact' | 'reason'> & {
  readonly kind: 'joining';
  /** Whether the server has had long enough to answer, for a caller that cannot wait for good. */
  readonly isOverdue: boolean;
};

/** Reads a screen off the table chart: its tags say what to draw, and whose fleet. */
export function screenOf(snapshot: TableSnapshot): Screen | Joining {
  const { report, secrets, placing, player, resigner, aim, marked, refusal } = snapshot.context;
  const { contact, sent, invitation } = snapshot.context;
  const reason = (contact === 'lost' && snapshot.context.reason?.message) || null;
  const kind = screenKindOf(snapshot);
  if (!report || !kind) {
    const isOverdue = snapshot.matches({ joining: 'overdue' });
    return { kind: 'joining', isBusy: sent !== null, isOverdue, contact, reason };
  }

  const { shots, seats, score, presence, rematchAskedBy, isSetBack, forfeit, fault } = report;
  const showsFleet = snapshot.hasTag('showsFleet');
  const { view } = showsFleet && secrets && !placing ? secrets : report;
  const shooter = kind === 'landing' ? view.lastShot?.by : view.turn;
  const isRuledOut = (at: Coordinate): boolean => isWasted(view, opponentOf(player), at);
  const base: ScreenBase = {
    ...{ view, shots, seats, score, presence, rematchAskedBy, isSetBack, forfeit },
    ...{ fault, contact, reason, aim },
    player: kind === 'resigning' ? resigner : player,
    target: shooter && !showsFleet ? opponentOf(shooter) : null,
    isBusy: snapshot.hasTag('busy'),
    marked: sent ? cellsOf(view.rules, sent) : kind === 'aiming' ? marked : [],
    wasted: (kind === 'aiming' && (aim ? [aim] : marked).find(isRuledOut)) || null,
    refusal: (showsFleet ? placing?.refusal : null) ?? refusal,
    invitation: (isSeatFree(report) && invitation) || undefined,
    may: {
      peek: snapshot.can({ type: 'PEEK', player }),
      resign: snapshot.can({ type: 'RESIGN' }),
      rematch: snapshot.can({ type: 'REMATCH' }),
    },
  };
  if (kind !== 'placing') return { ...base, kind };
  if (!placing) return { ...base, kind: 'waiting' };
  const { board, hand, orientation, latest } = placing;
  const draft = { board, hand, orientation, latest };
  return {
    ...base,
    kind,
    view: withDraft(view, player, draft),
    draft,
    isComplete: Board.isReady(board),
  };
}

/** Whether a screen is the result of a match with any shots to review. */
export function isReviewable({ kind, shots }: Screen): boolean {
  return kind === 'result' && shots.length > 0;
}

/** Whether the server has turned the connection away, as against giving no answer. */
export function isTurnedAway({ contact, reason }: Screen | Joining): boolean {
  return contact === 'gone' || reason !== null;
}

/** A ship in hand is drawn where it lies. */
function withDraft(view: View, player: PlayerId, { board }: Draft): View {
  const ships = board.fleet.ships.map(({ name, length, cells }): ShipView => ({
    name,
    length,
    status: 'afloat',
    cells: cells && [...cells],
  }));
  return { ...view, players: { ...view.players, [player]: { ...view.players[player], ships } } };
}

function cellsOf(rules: Rules, move: Move): Coordinate[] {
  return (targetsIn(move) ?? [])
    .map((target) => parseCell(rules, target))
    .flatMap((cell) => (cell.ok && isOnBoard(rules, cell.value) ? cell.value : []));
}
