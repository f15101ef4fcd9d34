import { expect, test } from '@jest/globals';
import { line } from '../../src/domain/geometry.js';
import { clash, covers, Space } from '../../src/domain/space.js';
import { Board, Rules } from '../../src/index.js';
import { allCells, valueOf } from '../support/moves.js';

test.each(['allowed', 'corners', 'never'])(
  'two positions clash just where a board refuses the second ship (touching: %s)',
  (touching) => {
    const rules = valueOf(Rules.create({ rows: 4, columns: 4, fleet: [2, 2], touching }));
    const positions = new Space(rules)
      .hulls(2)
      .flatMap((hull) => allCells(hull).map((at) => ({ ...at, hull })));
    const place = (board, index, { row, column, hull: { orientation } }) =>
      Board.place(board, { ship: rules.fleet[index].name, from: { row, column }, orientation });

    expect(positions).toHaveLength(24);
    for (const first of positions) {
      const board = valueOf(place(Board.create(rules), 0, first));
      expect(positions.map((second) => clash(rules, first, second))).toEqual(
        positions.map((second) => !place(board, 1, second).ok),
      );
      expect(allCells(rules).filter((at) => covers(first, at))).toEqual(
        line(first, first.hull.orientation, 2),
      );
    }
  },
);
