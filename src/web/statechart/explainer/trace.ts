import {
  isMachineSnapshot,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyTransitionDefinition,
  type InspectionEvent,
} from 'xstate';
import { transitionsOf } from './charts.js';

/** What an actor did with one event: the transitions that it took, which may be none, and how it then stood. */
export type Step = {
  readonly event: AnyEventObject;
  readonly transitions: readonly AnyTransitionDefinition[];
  readonly snapshot: AnyMachineSnapshot;
  /** Counts the steps of all actors in the order in which they began, so a child's follow the step that caused them. */
  readonly order: number;
};

/** A match and its ships keep every step, for the replay. Any other chart keeps its latest. */
const WHOLE = ['match', 'ship'];
const LATEST_STEPS = 40;

/** Listens to the running actors, and remembers the steps that each has taken. */
export class Trace {
  readonly #steps = new WeakMap<object, Step[]>();
  readonly #unfinished = new WeakMap<
    object,
    { transitions: AnyTransitionDefinition[]; order: number }
  >();
  #count = 0;

  /** An `inspect` option. */
  readonly inspect = (news: InspectionEvent): void => {
    if (news.type !== '@xstate.microstep' && news.type !== '@xstate.snapshot') return;
    const { actorRef, event, snapshot } = news;
    if (!isMachineSnapshot(snapshot) || snapshot.status === 'stopped') return;

    const step = this.#unfinished.get(actorRef) ?? { transitions: [], order: this.#count++ };
    if (news.type === '@xstate.microstep') {
      step.transitions.push(
        ...news._transitions.filter((each) => transitionsOf(each.source).includes(each)),
      );
      this.#unfinished.set(actorRef, step);
      return;
    }
    this.#unfinished.delete(actorRef);
    const steps = this.#steps.get(actorRef) ?? [];
    this.#steps.set(actorRef, steps);
    const isWhole = WHOLE.includes(snapshot.machine.id);
    if (isWhole || steps.length === 0 || step.transitions.length > 0)
      steps.push({ ...step, event, snapshot });
    if (!isWhole && steps.length > LATEST_STEPS) steps.shift();
  };

  /** An actor's steps, the earliest first. The first of all is its start. */
  stepsOf(actor: object): readonly Step[] {
    return this.#steps.get(actor) ?? [];
  }
}
