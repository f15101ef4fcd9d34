import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { capitalised } from '../../../table/words.js';
import {
  actionNames,
  formatGuard,
  guardOf,
  namesIn,
  rivalsBefore,
  triggerOf,
  type Guard,
} from './charts.js';
import { ACTIONS, CHECKS, GUARDS } from './glossary.js';

// Sentences about the parts of a chart, made from its definition.

/** Stands on each side of a name from a chart. No player's name can hold it. */
export const CODE = '\u0001';

/** Marks a name from a chart. */
export function code(name: string): string {
  return CODE + name + CODE;
}

/** What a state is. */
export function describeState(state: AnyStateNode): string {
  const kinds: Partial<Record<AnyStateNode['type'], string>> = {
    final:
      'a final state, drawn with a double border. An actor that reaches it stops for good, and takes no more events',
    compound:
      'a state with states inside it. While it is active so is one of those, and its own transitions apply in all of them',
    parallel: 'a parallel state: all the regions inside it are active at once',
  };
  const kind = kinds[state.type] ?? 'a state: one of the situations that this actor can be in';
  const children = state.invoke.flatMap(({ src }) => (typeof src === 'string' ? code(src) : []));
  const runs =
    children.length > 0 ? `While it lasts, it runs the child actor ${children.join(' and ')}.` : '';
  return sentences(`${code(state.key)} is ${kind}.`, state.description, runs);
}

/** What the transitions along one arrow are. */
export function describeArrow(transitions: readonly AnyTransitionDefinition[]): string {
  const keyOf = (each: AnyTransitionDefinition): string =>
    [namesIn(guardOf(each)), actionNames(each.actions)].join();
  const keys = [...new Set(transitions.map(keyOf))];
  return paragraphs(
    ...keys.map((key) => describeTransition(transitions.filter((each) => keyOf(each) === key))),
  );
}

/** What a transition is, given with those that differ from it only in their event. */
function describeTransition(alike: readonly AnyTransitionDefinition[]): string {
  const [transition] = alike;
  const { source, target, description } = transition;
  const guard = guardOf(transition);
  const to = target && target[0] !== source ? `leads to ${code(target[0].key)}` : 'stays there';
  const from = source.parent ? code(source.key) : 'any state';
  const otherwise =
    rivalsBefore(transition).length > 0 ? ' It is tried only if no earlier one is taken.' : '';
  return sentences(
    `This transition starts in ${from}, and ${to}.`,
    `${triggerIn(alike)}${guard ? `, if its guard finds that ${meaningOf(transition, guard)}` : ''}.${otherwise}`,
    actionsIn(transition),
    description,
  );
}

/** What a guard is. */
export function describeGuard(transition: AnyTransitionDefinition): string {
  const names = namesIn(guardOf(transition));
  return sentences(
    'A guard is a yes-or-no question, and its transition is taken only on a yes.',
    ...names.map((name) => `${code(name)} says yes if ${meaningOf(transition, name)}.`),
    names.includes('isLegal') ? `The checks ask ${Object.values(CHECKS).join('; ')}.` : '',
  );
}

/** The transitions of one step, each with its guard and its actions. */
export function describeTaken(transitions: readonly AnyTransitionDefinition[]): string {
  return paragraphs(...transitions.map(describeOne));
}

function describeOne(transition: AnyTransitionDefinition, index: number): string {
  const { source, target } = transition;
  const guard = guardOf(transition);
  const isAlways = triggerOf(transition) === 'always';
  const chart = `the ${source.machine.id}`;
  const [to] = target ?? [source];
  const went =
    to === source && !transition.reenter
      ? `${chart} stayed ${source.parent ? `in ${code(source.key)}` : 'as it was'}`
      : `${chart} went ${source.parent ? `from ${code(source.key)} ` : ''}to ${code(to.key)}`;
  const end = to.type === 'final' ? ', a final state, where it stops' : '';
  const why =
    guard && `the guard ${code(formatGuard(guard))} said yes, as ${meaningOf(transition, guard)}`;
  const how = isAlways
    ? `then, by an ${code('always')} transition, `
    : index > 0
      ? `then, on ${code(triggerOf(transition))}, `
      : '';
  // The guards that were asked first are named only where it is certain which of them said no.
  const noes = rivalsBefore(transition)
    .map((rival) => namesIn(guardOf(rival)).filter((name) => !namesIn(guard).includes(name)))
    .filter((names) => names.length === 1 && ['match', 'ship'].includes(source.machine.id))
    .map(([name]) => `${guard ? '' : 'the guard '}${code(name)} said no`);
  const answers = [why, ...noes].filter(Boolean).join(', and ');
  return sentences(
    capitalised(`${how}${answers && `${answers}, so `}${went}${end}.`),
    actionsIn(transition),
    to.type === 'final' && isAlways ? transition.description : '',
  );
}

function triggerIn(alike: readonly AnyTransitionDefinition[]): string {
  const [trigger] = alike.map(triggerOf);
  if (trigger === 'always')
    return `It is an ${code('always')} transition, which waits for no event, and is taken at once`;
  if (trigger.startsWith('after ')) return `It is taken by a timer, ${code(trigger)}`;
  if (trigger === 'done' || trigger === 'error') {
    return `It is taken when the state's child actor ${trigger === 'done' ? 'has finished' : 'fails'}`;
  }
  return `It is taken on the event ${alike.map((each) => code(triggerOf(each))).join(' or ')}`;
}

function meaningOf({ source }: AnyTransitionDefinition, guard: Guard): string {
  return formatGuard(guard, (name) => GUARDS[source.machine.id]?.[name] ?? name);
}

function actionsIn({ actions }: AnyTransitionDefinition): string {
  const names = actionNames(actions);
  if (names.length === 0) return '';
  const deeds = names.flatMap((name) => (ACTIONS[name] ? `${code(name)} ${ACTIONS[name]}` : []));
  if (deeds.length === names.length) return `The action ${deeds.join(', and the action ')}.`;
  return `Its action${names.length > 1 ? 's are' : ' is'} ${names.map(code).join(', ')}.`;
}

/** Joins the paragraphs that there are. */
export function paragraphs(...all: string[]): string {
  return all.filter(Boolean).join('\n');
}

/** Joins the sentences that there are. */
export function sentences(...all: (string | undefined)[]): string {
  return all.filter(Boolean).join(' ');
}
