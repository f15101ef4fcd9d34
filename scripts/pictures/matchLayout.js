// The match is read first, and on a phone, so its outline is laid out by hand. Its words still come from the machine.
import { sizeOf } from './model.js';

/** Each state's left, top, width and height. */
const BOXES = {
  setup: [22, 4, 236, 56],
  inProgress: [2, 134, 340, 190],
  'inProgress.p1': [8, 198, 160, 72],
  'inProgress.p2': [176, 198, 160, 72],
  won: [60, 394, 150, 30],
};

/** Each arrow's corners, and the centre of its label. */
// prettier-ignore
const ARROWS = {
  'setup inProgress': { via: [[85, 60], [85, 134]], at: [85, 92] },
  'setup inProgress.p2': { via: [[240, 60], [240, 126], [300, 126], [300, 198]], at: [240, 93] },
  'setup won': { via: [[258, 32], [356, 32], [356, 409], [210, 409]], at: [307, 32] },
  'inProgress.p1 inProgress.p2': { via: [[92, 198], [92, 170], [256, 170], [256, 198]], at: [174, 170] },
  'inProgress.p2 inProgress.p1': { via: [[256, 270], [256, 298], [92, 298], [92, 270]], at: [174, 298] },
};
// prettier-ignore
const TO_THE_END = [{ via: [[80, 324], [80, 394]], at: [80, 354] }, { via: [[190, 324], [190, 394]], at: [190, 354] }];

/** The two start dots, each with its arrow. */
// prettier-ignore
const STARTS = [[[6, 32], [22, 32]], [[40, 170], [40, 198]]];

/** Lays the match's outline out. It throws if the chart has a state or an arrow that has no place here. */
export function layOutMatch({ root, arrows }) {
  const within = ({ children }) => children.flatMap((child) => [child, ...within(child)]);
  const short = (id) => id.replace('match.', '');
  const nodes = within(root).map((box) => {
    const [x, y, width, height] = BOXES[short(box.id)];
    return { box, x, y, width, height, player: /p[12]$/.exec(box.id)?.[0] };
  });
  const placed = arrows.flatMap((arrow) => {
    const place = ({ via, at: [x, y] }, lines) => {
      const { width, height } = sizeOf(lines);
      return {
        ...arrow,
        lines,
        points: via,
        label: { x: x - width / 2, y: y - height / 2, width, height },
      };
    };
    const name = `${short(arrow.from)} ${short(arrow.to)}`;
    if (name !== 'inProgress won') return place(ARROWS[name], arrow.lines);
    // The two ways to end a battle get an arrow each.
    return [...new Set(arrow.lines.map(({ ids }) => ids))].map((ids, index) =>
      place(
        TO_THE_END[index],
        arrow.lines.filter((line) => line.ids === ids),
      ),
    );
  });
  const dots = STARTS.map(([[x, y]]) => ({
    isDot: true,
    x: x - 5,
    y: y - 5,
    width: 10,
    height: 10,
  }));
  return {
    width: 362,
    height: 428,
    nodes: [...nodes, ...dots],
    arrows: [...placed, ...STARTS.map((points) => ({ points }))],
  };
}
