import type { AnyStateMachine, StateValue } from 'xstate';
import type { MatchSnapshot } from '../../../../machines/match.js';
import {
  shotsFired,
  type MatchContext,
  type MatchEvent,
} from '../../../../machines/matchContext.js';
import { Board } from '../../../domain/board.js';
import type { Shot } from '../../../domain/shot.js';
import type { View } from '../../../domain/view.js';
import { capitalised, describeShot } from '../../../table/words.js';
import { activeIn, triggerOf } from './charts.js';
import { code, describeTaken, sentences } from './sentences.js';
import type { Step } from './trace.js';
import { describeRefusal } from './wrongMoves.js';

// Sentences about the steps that running actors have taken.

/** A step of a ship's actor, with as much as may be said of it. */
export type Hit = {
  readonly step: Step;
  readonly who: string;
  readonly isCounted: boolean;
  readonly isTold: boolean;
};

/** Whether a step is an actor's start. */
export function isStart({ event }: Step): boolean {
  return event.type === 'xstate.init';
}

/** The shots that a step of the match fired. */
export function shotsIn({ transitions, snapshot, event }: Step): readonly Shot[] {
  return transitions.length > 0
    ? shotsFired(snapshot.context as MatchContext, event as MatchEvent)
    : [];
}

/** The name of what set a step off. */
export function eventIn(step: Step): string {
  return isStart(step)
    ? 'start'
    : step.transitions.length > 0
      ? triggerOf(step.transitions[0])
      : step.event.type;
}

/** That event in a sentence. */
export function arrival(step: Step): string {
  return isStart(step) ? 'The actor started.' : `The event was ${code(eventIn(step))}.`;
}

/** The innermost states that a step led to. */
export function stateAfter({ snapshot }: Step): string {
  const leaves = activeIn((snapshot.machine as AnyStateMachine).root, snapshot.value as StateValue);
  return leaves
    .filter(({ type }) => type === 'atomic' || type === 'final')
    .map(({ key }) => code(key))
    .join(', ');
}

/** A step of the match: what a player did, and what the chart made of it. */
export function describeStep(view: View, step: Step): string {
  if (isStart(step)) {
    return `The match has started in the state ${stateAfter(step)}, and has spawned a child actor for each ship.`;
  }
  const taken =
    step.transitions.length > 0
      ? describeTaken(step.transitions)
      : describeRefusal(step.snapshot as MatchSnapshot, step.event as MatchEvent, view);
  return sentences(deedIn(view, step), `That was the event ${code(step.event.type)}.`, taken);
}

/** What a player did. Where a ship was placed is a secret. */
export function deedIn(view: View, step: Step): string {
  if (isStart(step)) return 'The match starts.';
  const event = step.event as MatchEvent;
  const { name } = view.players[event.player];
  if (step.transitions.length === 0) return `${name} tried a move.`;
  if (event.type === 'RESIGN') return `${name} resigned.`;
  if (event.type === 'PLACE') {
    const isLast = Board.isReady((step.snapshot as MatchSnapshot).context.boards[event.player]);
    return `${name} placed ${isLast ? 'the last ship of a fleet' : `the ${event.placement.ship}`}.`;
  }
  return (
    sentences(...shotsIn(step).map((shot) => describeShot(view, shot))) || `${name} placed a fleet.`
  );
}

/** Where a step has left its chart. */
export function describeResult(step: Step): string {
  return isStart(step) || step.transitions.length > 0
    ? `Now in ${stateAfter(step)}.`
    : 'No transition took it.';
}

/** What a ship's actor did with a hit. */
export function describeHit({ step, who, isTold }: Hit): string {
  const sent = `The child actor of ${who} was sent ${code(step.event.type)}.`;
  return sentences(
    sent,
    isTold
      ? describeTaken(step.transitions)
      : 'What it did is a secret, since ships sink in silence.',
  );
}

/** How a ship stands after a hit. */
export function fateOf({ step, who, isTold }: Hit): string {
  return capitalised(
    `${who} is ${isTold ? `in ${stateAfter(step)}` : 'in a state that is a secret'}.`,
  );
}
