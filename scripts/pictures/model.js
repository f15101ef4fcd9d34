// What a chart's picture holds: a box for each state, and an arrow with one label for each pair that is joined.
import { runnerImport } from 'vite';
import { CHARTS } from '../chartFiles.js';

const load = async (file) => (await runnerImport(file, { configFile: false })).module;
const charts = await load('./src/web/statechart/explainer/charts.ts');
const { actionNames, formatGuard, rivalsBefore, statesIn, transitionId, transitionsOf, triggerOf } =
  charts;

/** The font is monospaced, so that every text's size is known. */
export const FONT = { size: 12, width: 7.25, height: 15 };
export const PADDING = 5;

const RETURNS_TO_A_HUB = 4;
const LINE_LENGTH = { label: 20, listed: 40 };

/** The size of a box around some lines. */
export function sizeOf(lines) {
  return {
    width: Math.ceil(Math.max(...lines.map(({ text }) => text.length)) * FONT.width) + 2 * PADDING,
    height: lines.length * FONT.height + PADDING,
  };
}

/** A chart's states, nested, and its arrows. In full, they also have their actions and descriptions. */
export async function modelOf(name, isFull) {
  const { root } = (await load(CHARTS[name]))[`${name}Machine`];

  const isHub = (to) =>
    statesIn(root).filter(
      (from) =>
        from.order > to.order && transitionsOf(from).some(({ target }) => target?.[0] === to),
    ).length >= RETURNS_TO_A_HUB;

  /** A box lists what stays in its state, goes down into it or up out of it, or returns to a hub: as arrows, they tangle. */
  const isListed = ({ source, target: [to] = [source] }) =>
    statesIn(source).includes(to) ||
    statesIn(to).includes(source) ||
    (isHub(to) && source.order > to.order);

  const prose = (text, length) =>
    isFull && text ? wrap(text, length + 10).map((line) => ({ text: line, kind: 'prose' })) : [];

  function linesOf(transitions, place) {
    return alike(transitions).flatMap((group) => {
      const [{ guard, actions, description, source, target }] = group;
      const length = LINE_LENGTH[place];
      const ids = group.map(transitionId);
      const part = (kind, text) =>
        wrap(text, kind === 'guard' ? LINE_LENGTH.label : length).map((line) => ({
          text: line,
          kind,
          ids,
        }));
      const events = group.map(triggerOf).join(', ');
      const stays = !target || target[0] === source;
      const listed = stays ? `↻ ${events}` : `${events} → ${target[0].key}`;
      return [
        ...part('event', place === 'listed' ? listed : events),
        ...(guard ? part('guard', `[${formatGuard(guard)}]`) : []),
        ...(!guard && rivalsBefore(group[0]).length > 0 ? part('prose', '[else]') : []),
        ...(isFull && actions.length > 0
          ? part('prose', `/ ${actionNames(actions).join(', ')}`)
          : []),
        ...prose(description, length),
      ];
    });
  }

  function boxOf(state) {
    const named = (kind, names) =>
      names.flatMap((each) => prose(`${kind} ${each}`, LINE_LENGTH.listed));
    return {
      id: state.id,
      type: state.type,
      isRegion: state.parent?.type === 'parallel',
      title: { text: state.key, kind: 'title' },
      lines: [
        ...prose(state.description, LINE_LENGTH.label),
        ...named('entry /', actionNames(state.entry)),
        ...named('exit /', actionNames(state.exit)),
        ...named(
          'invoke',
          state.invoke.map(({ src }) => src),
        ),
        ...linesOf(transitionsOf(state).filter(isListed), 'listed'),
      ],
      initial: state.type === 'compound' ? state.initial.target[0].id : undefined,
      children: Object.values(state.states).map(boxOf),
    };
  }

  const arrows = statesIn(root).flatMap((state) => {
    const leaving = transitionsOf(state).filter((each) => !isListed(each));
    return [...new Set(leaving.map(({ target }) => target[0]))].map((to) => ({
      from: state.id,
      to: to.id,
      isBack: to.order < state.order,
      lines: linesOf(
        leaving.filter(({ target }) => target[0] === to),
        'label',
      ),
    }));
  });
  return { root: boxOf(root), arrows };
}

/** Groups the transitions that differ only in their event. */
function alike(transitions) {
  const groups = new Map();
  for (const each of transitions) {
    const key = [
      each.guard && formatGuard(each.guard),
      actionNames(each.actions),
      each.target?.[0].id,
    ].join(' ');
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()];
}

function wrap(text, length) {
  return text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S+`, 'g'));
}
