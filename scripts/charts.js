// Draws each machine's definition as an SVG in which a state's element has that state's id.
import { instance } from '@viz-js/viz';
import { runnerImport } from 'vite';
import { matchMachine, shipMachine } from '../dist/src/index.js';
import { emit } from './generated.js';

// The hot-seat machine ships only inside bundles, so it is read from its source.
const { hotSeatMachine } = (await runnerImport('./machines/hotSeat.ts')).module;

const MACHINES = [matchMachine, shipMachine, hotSeatMachine];
const INK = '#1b3650';

const childrenOf = (state) => Object.values(state.states);
const descendantsOf = (state) =>
  childrenOf(state).flatMap((child) => [child, ...descendantsOf(child)]);
const isCompound = (state) => childrenOf(state).length > 0;
const transitionsOf = (state) => [
  ...[...state.transitions.values()].flat(),
  ...(state.always ?? []),
];
const leftAligned = (lines) => lines.map((line) => `${line}<br align="left"/>`).join('');

// Graphviz joins only nodes, so an arrow to a compound state aims at its start dot and is clipped.
const anchorOf = (state) => (isCompound(state) ? `${state.id}/start` : state.id);

function nameOf(step) {
  if (typeof step === 'string') return step;
  return typeof step.params === 'string' ? `${step.type} ${step.params}` : step.type;
}

function describe({ eventType, guard, actions }) {
  const trigger = [eventType, guard && `[${nameOf(guard)}]`].filter(Boolean).join(' ');
  const effect = actions.length > 0 && `  / ${actions.map(nameOf).join(', ')}`;
  return [trigger, effect].filter(Boolean);
}

/** A state's name above its entry actions and the transitions that stay in it. */
function labelOf(state) {
  const lines = [
    ...state.entry.map((action) => `entry / ${nameOf(action)}`),
    ...transitionsOf(state)
      .filter(({ target }) => !target)
      .flatMap(describe),
  ];
  const details = lines.length > 0 ? `<tr><td>${leftAligned(lines)}</td></tr>` : '';
  return `<<table border="0"><tr><td><font point-size="15"><b>${state.key}</b></font></td></tr>${details}</table>>`;
}

/** Arrows are laid out in the order in which the states are written, whichever way they point. */
function arrow(from, to, lines) {
  const [upper, lower] = from.order < to.order ? [from, to] : [to, from];
  const tail = isCompound(upper) ? descendantsOf(upper).at(-1) : upper;
  const attributes = [
    lines.length > 0 && `label=<${leftAligned(lines.map((line) => ` ${line} `))}>`,
    upper === to && 'dir=back',
    isCompound(upper) && `ltail="cluster ${upper.id}" minlen=2`,
    isCompound(lower) && `lhead="cluster ${lower.id}" minlen=4`,
  ];
  // An arrow into a nested state needs its source kept above the box that it enters.
  const isNested = lower.parent !== upper.parent;
  return `"${tail.id}" -> "${anchorOf(lower)}" [${attributes.filter(Boolean).join(' ')}]
    ${isNested ? `"${tail.id}" -> "${anchorOf(lower.parent)}" [style=invis minlen=4]` : ''}`;
}

function arrowsFrom(state) {
  const leaving = transitionsOf(state).filter(({ target }) => target);
  return [...new Set(leaving.map(({ target }) => target[0]))].map((to) =>
    arrow(state, to, leaving.filter(({ target }) => target[0] === to).flatMap(describe)),
  );
}

function box(state) {
  if (!isCompound(state)) {
    return `"${state.id}" [id="${state.id}" label=${labelOf(state)}]`;
  }
  return `subgraph "cluster ${state.id}" {
    id="${state.id}" label=${labelOf(state)} labeljust=${state.parent ? 'r' : 'l'} style=rounded margin=12
    peripheries=${state.parent ? 1 : 0}
    "${anchorOf(state)}" [shape=point width=0.12 fillcolor="${INK}"]
    "${anchorOf(state)}" -> "${anchorOf(state.initial.target[0])}"
    ${childrenOf(state).map(box).join('\n')}
  }`;
}

const viz = await instance();
for (const { id, root } of MACHINES) {
  const text = `fontname=Helvetica fontsize=11 fontcolor="${INK}" color="${INK}"`;
  const svg = viz.renderString(
    `digraph "${id} statechart" {
      graph [${text} compound=true ranksep=0.2 nodesep=0.3]
      node [${text} shape=box style="rounded,filled" fillcolor="#eaf3f9" margin=0.06]
      edge [${text} arrowsize=0.7]
      ${box(root)}
      ${descendantsOf(root).flatMap(arrowsFrom).join('\n')}
    }`,
    { format: 'svg_inline' },
  );
  emit(
    `docs/charts/${id}.svg`,
    svg.replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"').replace(/<!--.*?-->\n/gs, ''),
  );
}
