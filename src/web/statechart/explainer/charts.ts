import {
  and,
  not,
  or,
  type AnyStateNode,
  type AnyTransitionDefinition,
  type StateValue,
} from 'xstate';
import { keysOf } from '../../../domain/input.js';

// Reading a chart's definition, for its picture and for the words about it.

/** A guard as XState holds it: a name, a name with parameters, or `and`, `or` or `not` of others. */
export type Guard = string | { readonly type: string } | { readonly guards: readonly Guard[] };

/** A state and all the states within it, outer ones first. */
export function statesIn(state: AnyStateNode): AnyStateNode[] {
  return [state, ...Object.values(state.states).flatMap(statesIn)];
}

/** The states below a chart's root that a value has active, outer ones first. */
export function activeIn(state: AnyStateNode, value: StateValue = {}): AnyStateNode[] {
  return Object.entries(typeof value === 'string' ? { [value]: {} } : value).flatMap(
    ([key, rest]) => [state.states[key], ...activeIn(state.states[key], rest)],
  );
}

/** The transitions that a state's picture shows. Hearing a child's every snapshot is not one of them. */
export function transitionsOf(state: AnyStateNode): AnyTransitionDefinition[] {
  return [...[...state.transitions.values()].flat(), ...(state.always ?? [])].filter(
    ({ eventType }) => !String(eventType).startsWith('xstate.snapshot'),
  );
}

/** The name by which a picture knows a transition. */
export function transitionId(transition: AnyTransitionDefinition): string {
  return `${transition.source.id}:${transitionsOf(transition.source).indexOf(transition)}`;
}

/** The transitions for the same event that are tried before this one. */
export function rivalsBefore(transition: AnyTransitionDefinition): AnyTransitionDefinition[] {
  const all = transitionsOf(transition.source);
  return all
    .slice(0, all.indexOf(transition))
    .filter(({ eventType }) => eventType === transition.eventType);
}

/** What sets a transition off: an event's name, `always`, `after` a delay, or a child's `done` or `error`. */
export function triggerOf(transition: AnyTransitionDefinition): string {
  const eventType = String(transition.eventType);
  if ('delay' in transition) return `after ${String(transition.delay)}`;
  return /^xstate\.(done|error)/.exec(eventType)?.[1] ?? (eventType || 'always');
}

/** A transition's guard, if it has one. */
export function guardOf({ guard }: AnyTransitionDefinition): Guard | undefined {
  return guard as Guard | undefined;
}

/** A guard in words, with each of its names said by `say`, which is given `not name` for one that is negated. */
export function formatGuard(guard: Guard, say = (name: string): string => name): string {
  if (typeof guard === 'string') return say(guard);
  if (!('guards' in guard)) return say(guard.type);
  const operator = operatorOf(guard);
  return operator === 'not'
    ? say(`not ${formatGuard(guard.guards[0])}`)
    : guard.guards.map((each) => formatGuard(each, say)).join(` ${operator} `);
}

/** The names within a guard. */
export function namesIn(guard: Guard | undefined): string[] {
  if (guard === undefined) return [];
  if (typeof guard === 'string') return [guard];
  return 'guards' in guard ? guard.guards.flatMap(namesIn) : [guard.type];
}

/** The names of some actions, without those that XState adds for a delay. */
export function actionNames(actions: readonly unknown[]): string[] {
  return actions
    .map((action) => (typeof action === 'string' ? action : (action as { type: string }).type))
    .filter((name) => !name.startsWith('xstate.'));
}

/** The names of `and`, `or` and `not` do not survive minifying, so each is known by its check. */
function operatorOf(guard: object): string {
  const samples = { and: and([]), or: or([]), not: not('') };
  const checkOf = (each: object): unknown => Reflect.get(each, 'check');
  return keysOf(samples).find((name) => checkOf(samples[name]) === checkOf(guard)) ?? 'and';
}
