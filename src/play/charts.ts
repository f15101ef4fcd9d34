import type {
  AnyActorRef,
  AnyStateMachine,
  AnyStateNode,
  AnyTransitionDefinition,
  InspectionEvent,
  StateValue,
} from 'xstate';
import { matchMachine } from '../../machines/match.js';
import { placingMachine } from '../../machines/play/placing.js';
import { shipMachine } from '../../machines/ship.js';
import type { Screen } from './screen.js';

/** How a chart stands, for lighting its picture. */
export type Reading = {
  readonly chart: string;
  /** What the chart is for. */
  readonly purpose: string;
  /** The ids of the active states, outer ones included. */
  readonly active: readonly string[];
  /** The innermost of those: one, or one for each parallel region. */
  readonly leaves: readonly { readonly path: string; readonly description: string }[];
  /** The names of the transitions by which it got there. */
  readonly taken: readonly string[];
};

/** What the ship actors are for. */
export const SHIP_PURPOSE = shipMachine.root.description;

/** The placing chart, while nobody is placing. */
export const NOT_PLACING = read(placingMachine.root, undefined, []);

/** For each actor, the transitions of the step that it is taking, and of the last that did anything. */
const steps = new WeakMap<object, { present: string[]; last: string[] }>();

/** The transitions that a state's picture shows. A child's every snapshot is not one of them. */
export function transitionsOf(state: AnyStateNode): AnyTransitionDefinition[] {
  return [...[...state.transitions.values()].flat(), ...(state.always ?? [])].filter(
    ({ eventType }) => !String(eventType).startsWith('xstate.snapshot'),
  );
}

/** The name by which a picture knows a transition. */
export function transitionId(transition: AnyTransitionDefinition): string {
  return `${transition.source.id}:${transitionsOf(transition.source).indexOf(transition)}`;
}

/** An `inspect` option, which notes the transitions that each chart takes. */
export function noteStep(event: InspectionEvent): void {
  const step = steps.get(event.actorRef) ?? { present: [], last: [] };
  steps.set(event.actorRef, step);
  if (event.type === '@xstate.microstep') {
    // What a chart merely takes note of, in any state, would hide the step that mattered.
    const transitions = event._transitions.filter(
      (transition) =>
        transition.source.parent && transitionsOf(transition.source).includes(transition),
    );
    step.present.push(...transitions.map(transitionId));
  } else if (event.type === '@xstate.snapshot' && step.present.length > 0) {
    step.last = step.present.splice(0);
  }
}

/** How a running chart stands. */
export function readActor(actor: AnyActorRef): Reading {
  const { machine, value } = actor.getSnapshot() as { machine: AnyStateMachine; value: StateValue };
  return read(machine.root, value, steps.get(actor)?.last ?? []);
}

/** How the match chart stands. It is read off a screen, so it works on two devices and knows no secret. */
export function readMatch(screen: Pick<Screen, 'view' | 'shots'>): Reading {
  const { phase, turn } = screen.view;
  const [path, event, index] = lastStepOf(screen);
  const transition = transitionsOf(matchMachine.getStateNodeById(`match.${path}`))
    .filter(({ eventType }) => eventType === event)
    .at(index);
  return read(
    matchMachine.root,
    turn ? { [phase]: turn } : phase,
    transition ? [transitionId(transition)] : [],
  );
}

/** The state that the match last left or stayed in, the event, and which of its transitions was taken. */
function lastStepOf({ view, shots }: Pick<Screen, 'view' | 'shots'>): [string, string, number] {
  const { phase, turn, players, resigned, rules } = view;
  const shot = shots.at(-1);
  const ready = Object.values(players).filter((player) => player.ready).length;
  if (resigned) return [ready < 2 ? 'setup' : 'inProgress', 'RESIGN', 0];
  if (phase === 'won') return ['inProgress', '', 0];
  if (!turn) return ['setup', ready > 0 ? 'PLACE_FLEET' : 'none yet', 0];
  if (!shot) return ['setup', '', turn === 'p2' ? 0 : 1];
  const event = rules.turn === 'volley' ? 'FIRE_VOLLEY' : 'FIRE';
  return [`inProgress.${shot.by}`, event, turn === shot.by ? 0 : 1];
}

function read(
  root: AnyStateNode,
  value: StateValue | undefined,
  taken: readonly string[],
): Reading {
  const activeIn = (state: AnyStateNode, inner: StateValue = {}): AnyStateNode[] =>
    Object.entries(typeof inner === 'string' ? { [inner]: {} } : inner).flatMap(([key, rest]) => [
      state.states[key],
      ...activeIn(state.states[key], rest),
    ]);
  const active = activeIn(root, value);
  return {
    chart: root.id,
    purpose: root.description ?? '',
    active: active.map(({ id }) => id),
    leaves: active
      .filter(({ states }) => Object.keys(states).length === 0)
      .map(({ path, description = '' }) => ({ path: path.join('.'), description })),
    taken,
  };
}
