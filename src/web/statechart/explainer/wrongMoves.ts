import type { AnyTransitionDefinition } from 'xstate';
import type { MatchSnapshot } from '../../../../machines/match.js';
import { firstFailure } from '../../../../machines/matchChecks.js';
import { isFiring, type MatchEvent } from '../../../../machines/matchContext.js';
import { phaseOf, turnOf } from '../../../../machines/view.js';
import { Coordinate } from '../../../domain/coordinate.js';
import { opponentOf, perPlayer, type PlayerId } from '../../../domain/player.js';
import { shotsDue, type Shot } from '../../../domain/shot.js';
import type { View } from '../../../domain/view.js';
import { activeIn, transitionsOf } from './charts.js';
import { CHECKS } from './glossary.js';
import { code, sentences } from './sentences.js';

/** A move that the match would not take, for a learner to try. */
export type WrongMove = { readonly title: string; readonly event: MatchEvent };

/** Wrong moves for a match as it stands. They name only cells and ships that both players know of. */
export function wrongMovesIn(snapshot: MatchSnapshot, shots: readonly Shot[]): WrongMove[] {
  const { rules } = snapshot.context;
  const player = turnOf(snapshot);
  const corner = { row: 0, column: 0 };
  const fire = (by: PlayerId, target: Coordinate): MatchEvent =>
    rules.turn === 'volley'
      ? {
          type: 'FIRE_VOLLEY',
          player: by,
          targets: Array<Coordinate>(shotsDue(snapshot.context)).fill(target),
        }
      : { type: 'FIRE', player: by, target };
  if (!player) {
    const title = snapshot.matches('setup') ? 'Fire before the battle' : 'Fire after the end';
    return [{ title, event: fire('p1', corner) }];
  }
  const fired = shots.find(({ by }) => by === player);
  const placement = { ship: rules.fleet[0].name, from: corner, orientation: 'horizontal' } as const;
  return [
    { title: 'Fire out of turn', event: fire(opponentOf(player), corner) },
    fired
      ? { title: 'Fire at a cell twice', event: fire(player, fired.at) }
      : { title: 'Fire off the board', event: fire(player, { row: rules.rows, column: 0 }) },
    { title: 'Place a ship in battle', event: { type: 'PLACE', player, placement } },
  ];
}

/** The transitions that the active states have for an event, whether or not their guards would let it through. */
export function candidatesFor(
  snapshot: MatchSnapshot,
  { type }: MatchEvent,
): AnyTransitionDefinition[] {
  return activeIn(snapshot.machine.root, snapshot.value)
    .flatMap(transitionsOf)
    .filter(({ eventType }) => eventType === type);
}

/** Asks the match what it would do with a move, which sends it nothing, and tells the answer. */
export function describeTrial(snapshot: MatchSnapshot, event: MatchEvent, view: View): string {
  const sent = `Suppose that ${view.players[event.player].name} sent the event ${code(event.type)}.`;
  return sentences(
    sent,
    snapshot.can(event) ? 'The match would take it.' : describeRefusal(snapshot, event, view),
  );
}

/** Why no transition takes a move: the guard that says no, and the check behind it. */
export function describeRefusal(
  snapshot: MatchSnapshot,
  event: MatchEvent,
  { players }: View,
): string {
  const state = code(turnOf(snapshot) ?? phaseOf(snapshot));
  const guards =
    candidatesFor(snapshot, event).length > 0
      ? `The state ${state} has transitions for it, but their guard ${code('isLegal')} says no.`
      : snapshot.status === 'done'
        ? `${state} is a final state, which has no transitions.`
        : `The state ${state} has no transition for it at all.`;
  const failure = firstFailure(
    snapshot,
    perPlayer((player) => players[player].name),
    event,
  );
  // Why a board refuses a placement could tell where a ship lies.
  const isSecret = failure?.check === 'boardAllowsIt' && !isFiring(event.type);
  const check =
    failure &&
    `The reason comes from the check ${code(failure.check)}, which asks ${CHECKS[failure.check]}${isSecret ? '.' : `: “${failure.error.message}”`}`;
  return sentences(guards, check, 'No transition takes the event, and nothing changes.');
}
