import type { AnyActorRef, AnyStateMachine, AnyTransitionDefinition, StateValue } from 'xstate';
import { describeTaken, sentences } from './sentences.js';
import { arrival, eventIn, stateAfter } from './stories.js';
import type { Trace } from './trace.js';

/** One line of a log: an event that an actor was sent, and what came of it. */
export type Line = { readonly event: string; readonly text: string; readonly story?: string };

/** How a chart stands. */
export type Reading = {
  readonly machine: AnyStateMachine;
  /** Its state, unless it is not running or that is a secret. */
  readonly value?: StateValue;
  /** The transitions of its last step. */
  readonly taken: readonly AnyTransitionDefinition[];
  /** That step in sentences. */
  readonly story: string;
  /** The viewer's own last shot, which the other player's answer has followed. */
  readonly earlier?: { readonly title: string; readonly story: string };
  readonly log: readonly Line[];
};

/** How a chart stands that holds no secret in its states. Its events' contents are never told. */
export function readChart(trace: Trace, machine: AnyStateMachine, actor?: AnyActorRef): Reading {
  const steps = actor ? trace.stepsOf(actor) : [];
  // What a chart merely takes note of, in any state, would hide the step that mattered.
  const last = steps.findLast(({ transitions }) => transitions.some(({ source }) => source.parent));
  const story = last && sentences(arrival(last), describeTaken(last.transitions));
  return {
    machine,
    value: steps.at(-1)?.snapshot.value as StateValue | undefined,
    taken: last?.transitions ?? [],
    story:
      story ??
      (actor
        ? 'This actor has started, and has taken no transition yet.'
        : 'This actor is not running now.'),
    log: steps.map((step) => ({ event: eventIn(step), text: `led to ${stateAfter(step)}.` })),
  };
}
