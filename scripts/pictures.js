// Draws each machine's definition as an SVG in which a state's element has that state's id,
// and a transition's has its name in `data-transition`.
import { instance } from '@viz-js/viz';
import { runnerImport } from 'vite';

/** The page puts each player's name in place of this, which keeps the room for it. */
const ROOM_FOR_A_NAME = 'the name of the player';
const RETURNS_TO_A_HUB = 4;
const LINE_LENGTH = 34;
export const INK = '#1b3650';

const viz = await instance();
const fileOf = (name) => `./machines/${/match|ship/.test(name) ? '' : 'play/'}${name}.ts`;
const childrenOf = (state) => Object.values(state.states);
const descendantsOf = (state) =>
  childrenOf(state).flatMap((child) => [child, ...descendantsOf(child)]);
const isCompound = (state) => childrenOf(state).length > 0;
const { transitionsOf, transitionId } = (
  await runnerImport('./src/play/charts.ts', { configFile: false })
).module;
const row = (lines, attributes = '') =>
  `<tr><td align="left" ${attributes}>${lines.map((line) => `${line}<br align="left"/>`).join('')}</td></tr>`;
const table = (rows) =>
  `<<table border="0" cellspacing="0" cellpadding="1">${rows.join('')}</table>>`;

// Graphviz joins only nodes, so an arrow to a compound state aims at its start dot and is clipped.
function anchorOf(state) {
  if (state.type === 'parallel') return anchorOf(childrenOf(state)[0]);
  return isCompound(state) ? `${state.id}/start` : state.id;
}

function nameOf(step) {
  if (typeof step === 'string') return step;
  if (step.guards) {
    const names = step.guards.map(nameOf);
    return step.name === 'not' ? `not ${names[0]}` : names.join(step.name === 'or' ? ' or ' : ', ');
  }
  return typeof step.params === 'string' ? `${step.type} ${step.params}` : step.type;
}

function triggerOf({ eventType, delay }) {
  if (delay) return `after ${delay}`;
  return /^xstate\.(done|error)/.exec(eventType)?.[1] ?? eventType;
}

function prose(text = '', length = LINE_LENGTH) {
  const lines = text.match(new RegExp(`\\S.{0,${length}}(?=\\s|$)`, 'g')) ?? [];
  return lines.map((line) => `<font color="#566472"><i>${line}</i></font>`);
}

/** A chart's picture: in full for the docs, or in outline for the page, which lights it as it runs. */
export async function pictureOf(name, isFull) {
  const { root } = (await runnerImport(fileOf(name), { configFile: false })).module[
    `${name}Machine`
  ];
  return isFull ? draw(root, true) : lighten(draw(root, false));
}

/** Draws a chart in full, with its guards, actions and descriptions, or else in outline. */
function draw(root, isFull) {
  /** A transition as a row of a label. In outline, a guard is named only where the event does not tell. */
  function rowOf(transition, { length, isListed, isShared }) {
    const { guard, actions, description, eventType, source, target } = transition;
    const hasRivals = transitionsOf(source).some(
      (other) => other !== transition && other.eventType === eventType,
    );
    const condition = guard
      ? `[${nameOf(guard).replace(isPlayer(source) ? / p.$/ : '', '')}]`
      : (hasRivals || !eventType) && '[else]';
    const first = [
      isListed && !target && !isFull && '↻',
      // Below another's event, a bare guard would seem to belong to that.
      triggerOf(transition) || (isShared && 'always'),
      (isFull || hasRivals || !eventType) && condition,
      isListed && target && `→ ${target[0].key}`,
    ];
    const effect = actions.length > 0 && `  / ${actions.map(nameOf).join(', ')}`;
    const lines = [
      first.filter(Boolean).join(' '),
      ...(isFull ? [effect, ...prose(description, length)] : []),
    ];
    return row(
      lines.filter(Boolean),
      `id="transition ${transitionId(transition)}" tooltip="transition"`,
    );
  }

  const isPlayer = ({ key }) => !isFull && /^p[12]$/.test(key);

  const statesLeadingBackTo = (to) =>
    descendantsOf(root).filter(
      (from) =>
        from.order > to.order && transitionsOf(from).some(({ target }) => target?.[0] === to),
    );

  /** A box lists what stays in its state, goes down into it or up out of it, and returns to a hub: as arrows, they tangle. */
  const isListed = (state, { target: [to] = [state] }) =>
    to === state ||
    descendantsOf(state).includes(to) ||
    descendantsOf(to).includes(state) ||
    (statesLeadingBackTo(to).length >= RETURNS_TO_A_HUB && state.order > to.order);

  function labelOf(state) {
    const length = isCompound(state) ? 2 * LINE_LENGTH : LINE_LENGTH;
    const named = (kind, steps) =>
      steps
        .map(nameOf)
        .filter((name) => /^[a-z]\w*( \w+)?$/.test(name))
        .map((name) => `${kind} / ${name}`);
    const about = [
      ...prose(state.description, length),
      ...named('entry', state.entry),
      ...named('exit', state.exit),
      ...state.invoke.map(({ src }) => `invoke ${src}`),
    ];
    const tags = (isFull ? state.tags : []).map((tag) => ` #${tag}`).join('');
    const name = `<font point-size="14"><b>${state.key}</b></font>${tags}`;
    return table([
      `<tr><td>${name}</td></tr>`,
      ...(isPlayer(state)
        ? [row([ROOM_FOR_A_NAME], `id="player ${state.key}" tooltip="player"`)]
        : []),
      ...(isFull && about.length > 0 ? [row(about)] : []),
      ...transitionsOf(state)
        .filter((transition) => isListed(state, transition))
        .map((transition) => rowOf(transition, { length, isListed: true })),
    ]);
  }

  /** Arrows are laid out in the order in which the states are written, whichever way they point. */
  function arrow(from, to, transitions) {
    const [upper, lower] = from.order < to.order ? [from, to] : [to, from];
    const tail = isCompound(upper) ? descendantsOf(upper).at(-1) : upper;
    const attributes = [
      `id="arrow ${from.id} ${to.id}" label=${table(transitions.map((transition) => rowOf(transition, { isShared: transitions.length > 1 })))}`,
      upper === to && 'dir=back',
      isCompound(upper) && `ltail="cluster ${upper.id}" minlen=2`,
      isCompound(lower) && `lhead="cluster ${lower.id}" minlen=${isFull ? 4 : 2}`,
    ];
    // An arrow into a nested state needs its source kept above the box that it enters.
    const isNested = lower.parent.parent === upper.parent;
    return `"${tail.id}" -> "${anchorOf(lower)}" [${attributes.filter(Boolean).join(' ')}]
      ${isNested ? `"${tail.id}" -> "${anchorOf(lower.parent)}" [style=invis minlen=2]` : ''}`;
  }

  function arrowsFrom(state) {
    const leaving = transitionsOf(state).filter((each) => !isListed(state, each));
    return [...new Set(leaving.map(({ target }) => target[0]))].map((to) =>
      arrow(
        state,
        to,
        leaving.filter(({ target }) => target[0] === to),
      ),
    );
  }

  function box(state) {
    if (!isCompound(state)) {
      const border = state.type === 'final' ? 2 : 1;
      return `"${state.id}" [id="${state.id}" peripheries=${border} label=${labelOf(state)}]`;
    }
    const [first = state] = state.initial.target;
    const start = `"${anchorOf(state)}" [shape=point width=0.12 fillcolor="${INK}"]
      "${anchorOf(state)}" -> "${anchorOf(first)}" [${isCompound(first) ? `lhead="cluster ${first.id}"` : ''}]`;
    // Children that no arrow joins would otherwise drift apart.
    const loose = childrenOf(state).filter(
      (child) => transitionsOf(child).length === 0 && !isCompound(child) && child.type !== 'final',
    );
    const ties =
      state.parent && loose.length > 1
        ? loose.map(({ id }) => `"${anchorOf(state)}" -> "${id}" [style=invis]`)
        : [];
    const hasTitle = state.parent || isFull || transitionsOf(state).length > 0;
    // Side by side, the players leave the picture low enough to be read whole beside the board.
    const players = childrenOf(state)
      .filter(isPlayer)
      .map(({ id }) => `"${id}"`);
    const style = state.parent?.type === 'parallel' ? 'rounded,dashed' : 'rounded';
    return `subgraph "cluster ${state.id}" {
      id="${state.id}" label=${hasTitle ? labelOf(state) : '""'} labeljust=l style="${style}" margin=${state.parent || isFull ? 10 : 0}
      peripheries=${state.parent ? 1 : 0}
      ${state.type === 'parallel' ? '' : start}
      ${ties.join('\n')}
      ${players.length > 0 ? `{ rank=same ${players.join(' ')} }` : ''}
      ${childrenOf(state).map(box).join('\n')}
    }`;
  }

  const text = `fontname=Helvetica fontsize=11 fontcolor="${INK}" color="${INK}"`;
  return render(`digraph "${root.id} statechart" {
    graph [${text} compound=true newrank=true ranksep=${isFull ? 0.2 : 0.05} nodesep=${isFull ? 0.3 : 0.12}]
    node [${text} shape=box style="rounded,filled" fillcolor="#eaf3f9" margin=0.05 height=0.3]
    edge [${text} arrowsize=0.7]
    ${box(root)}
    ${descendantsOf(root).flatMap(arrowsFrom).join('\n')}
  }`);
}

/** The page's stylesheet gives the colours and the font, and nobody sees a fraction of a point. */
function lighten(svg) {
  return svg
    .replace(/ (xml:space|font-family|text-anchor)="(preserve|Helvetica,sans-Serif|start)"/g, '')
    .replace(/ (d|points|x|y)="[^"]*"/g, (numbers) => numbers.replace(/\d+\.\d+/g, Math.round));
}

/** Lays a graph out with Graphviz. */
export function render(graph) {
  return viz
    .renderString(graph, { format: 'svg_inline' })
    .replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"')
    .replace(/<g id="a_(transition|player) (.*?)"><a .*?>(.*?)<\/a>/gs, '<g data-$1="$2">$3')
    .replace(/ id="arrow (\S+) (\S+)"/g, ' data-from="$1" data-to="$2"')
    .replace(/<!--.*?-->\n|<title>.*?<\/title>\n| id="(edge|node|graph)\d+"/gs, '');
}
