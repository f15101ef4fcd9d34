// Writes a layout as SVG. The page finds the parts by their `data-` attributes, and gives them its own colours.
import { FONT, PADDING } from './model.js';

const STYLE = `<style>
svg { background: #fff; font: ${FONT.size}px ui-monospace, Menlo, Consolas, monospace }
text { fill: #14293d } .title { font-weight: bold } .prose { fill: #566472 } .guard { fill: #155a8a }
rect, .line { fill: none; stroke: #566472 } .leaf > rect { fill: #eaf3f9 } .region > rect { stroke-dasharray: 5 4 }
.label { fill: #fff; stroke: #b9c4ce } .head, circle { fill: #566472 } .hit { stroke: none }
</style>`;

const round = Math.round;
const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
/** Each part is drawn from its own corner, so that the same figures recur and compress well. */
const corner = (x, y) => ` transform="translate(${round(x)} ${round(y)})"`;
const rect = ({ x, y, width, height }, more) =>
  `<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" ${more}/>`;

/** A picture for the docs, with its own styles, or one for the page, whose parts can be focused. */
export function svgOf({ width, height, nodes, arrows }, isLive) {
  const button = (name) =>
    isLive ? ` tabindex="0" role="button" aria-label="${escape(name)}"` : '';

  function textOf({ text, kind }, x, top, more = '') {
    return `<text class="${kind}"${more} x="${round(x)}" y="${round(top + FONT.size)}">${escape(text)}</text>`;
  }

  /** Lines from the top of a box. An event's lines are one part, and so are a guard's. */
  function linesIn({ x, y, width }, lines) {
    const parts = [];
    for (const [index, line] of lines.entries()) {
      const last = parts.at(-1);
      if (last && last.ids === line.ids && last.kind === line.kind) last.lines.push(line);
      else parts.push({ ...line, top: y + 2 + index * FONT.height, lines: [line] });
    }
    return parts
      .map(({ kind, ids, top, lines: own }) => {
        const textsAt = (left, first) =>
          own
            .map((line, index) => textOf(line, left + PADDING, first + index * FONT.height))
            .join('');
        if (kind !== 'event' && kind !== 'guard') return textsAt(x, top);
        const area = rect(
          { x: 2, y: 0, width: width - 4, height: own.length * FONT.height },
          'rx="3" class="hit"',
        );
        const name = `${kind === 'event' ? 'Transition' : 'Guard'} ${own.map(({ text }) => text).join(' ')}`;
        return `<g data-${kind}="${ids.join(' ')}"${corner(x, top)}${button(name)}>${area}${textsAt(0, 0)}</g>`;
      })
      .join('');
  }

  function nodeOf(node) {
    const { box, note, x, y, width, height } = node;
    if (node.isDot)
      return `<circle cx="${round(x + width / 2)}" cy="${round(y + height / 2)}" r="4.5"/>`;
    if (note) return linesIn(node, note);
    const isLeaf = box.children.length === 0;
    const inner = { x: 3, y: 3, width: width - 6, height: height - 6 };
    const border =
      rect({ x: 0, y: 0, width, height }, 'rx="9"') +
      (box.type === 'final' ? rect(inner, 'rx="6"') : '');
    const kind = isLeaf ? 'leaf' : box.isRegion ? 'region' : 'parent';
    const title = textOf(box.title, PADDING + 4, 5);
    // The page writes each player's name here.
    const name = node.player
      ? textOf({ text: '', kind: 'player' }, 34, 5, ` data-player="${node.player}"`)
      : '';
    const lines = isLeaf
      ? `<g data-in="${box.id}">${linesIn({ x: x + 2, y: y + FONT.height + 4, width: width - 4 }, box.lines)}</g>`
      : '';
    return `<g class="${kind}" data-state="${box.id}"${corner(x, y)}${button(`State ${box.title.text}`)}>${border}${title}${name}</g>${lines}`;
  }

  function arrowOf({ from, to, points, lines = [] }) {
    const [[x0, y0], [x, y]] = points.slice(-2).map((point) => point.map(round));
    const [dx, dy] = [Math.sign(x - x0), Math.sign(y - y0)];
    const head = `M${x} ${y}l${-8 * dx - 4 * dy} ${-8 * dy - 4 * dx}l${8 * dy} ${8 * dx}z`;
    const path = `M${points.map((point) => point.map(round).join(' ')).join('L')}`;
    const ids = [...new Set(lines.flatMap((line) => line.ids ?? []))].join(' ');
    const names = ids ? ` data-arrow="${ids}" data-from="${from}" data-to="${to}"` : '';
    return `<g${names}>${isLive && ids ? `<path class="reach" d="${path}"/>` : ''}<path class="line" d="${path}"/><path class="head" d="${head}"/></g>`;
  }

  const labels = arrows.flatMap(({ label, lines }) =>
    label ? rect(label, 'rx="5" class="label"') + linesIn(label, lines) : [],
  );
  const size = `width="${round(width)}" height="${round(height)}" viewBox="0 0 ${round(width)} ${round(height)}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size}>`,
    ...(isLive ? [] : [STYLE]),
    ...nodes.map(nodeOf),
    ...arrows.map(arrowOf),
    ...labels,
    '</svg>\n',
  ].join('\n');
}
