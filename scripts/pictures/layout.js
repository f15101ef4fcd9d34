// Gives each box, dot and arrow of a model its place. A label lies on its own arrow.
import ELK from 'elkjs/lib/elk.bundled.js';
import { FONT, sizeOf } from './model.js';

const DOT = 10;
const SPACING = {
  'elk.spacing.nodeNode': 18,
  'elk.spacing.edgeNode': 12,
  'elk.spacing.edgeEdge': 10,
  'elk.layered.spacing.nodeNodeBetweenLayers': 14,
  'elk.layered.spacing.edgeNodeBetweenLayers': 12,
};

/** Lays a model out in layers, in the order in which its states are written. */
export async function layOut({ root, arrows }, direction = 'DOWN') {
  const edges = arrows.map((arrow, index) => ({
    id: `arrow ${index}`,
    // An arrow that leads back is laid out as one that leads on, and turned round afterwards.
    sources: [arrow.isBack ? arrow.to : arrow.from],
    targets: [arrow.isBack ? arrow.from : arrow.to],
    labels: arrow.lines.length
      ? [{ text: '.', ...sizeOf(arrow.lines), layoutOptions: { 'elk.edgeLabels.inline': true } }]
      : [],
    arrow,
  }));

  function nodeOf(box) {
    const { id, title, lines, initial, children } = box;
    if (children.length === 0) {
      const { width, height } = sizeOf([title, ...lines]);
      return { id, box, width: width + 14, height: height + 8 };
    }
    if (initial) edges.push({ id: `${id} start`, sources: [`${id} dot`], targets: [initial] });
    const top = box === root ? 4 : FONT.height + 12;
    return {
      id,
      box,
      layoutOptions: { ...SPACING, 'elk.padding': `[top=${top},left=10,bottom=10,right=10]` },
      children: [
        ...(lines.length > 0 ? [{ id: `${id} note`, note: lines, ...sizeOf(lines) }] : []),
        ...(initial ? [{ id: `${id} dot`, isDot: true, width: DOT, height: DOT }] : []),
        ...children.map(nodeOf),
      ],
    };
  }

  const node = nodeOf(root);
  const graph = await new ELK().layout({
    ...node,
    edges,
    layoutOptions: {
      ...node.layoutOptions,
      'elk.algorithm': 'layered',
      'elk.direction': direction,
      'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
      'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
      'elk.json.shapeCoords': 'ROOT',
      'elk.json.edgeCoords': 'ROOT',
    },
  });
  const within = ({ children = [] }) => children.flatMap((child) => [child, ...within(child)]);
  return {
    width: graph.width,
    height: graph.height,
    nodes: within(graph),
    arrows: graph.edges.map(
      ({ arrow, sections: [{ startPoint, bendPoints = [], endPoint }], labels }) => {
        const points = [startPoint, ...bendPoints, endPoint].map(({ x, y }) => [x, y]);
        return { ...arrow, points: arrow?.isBack ? points.reverse() : points, label: labels?.[0] };
      },
    ),
  };
}
