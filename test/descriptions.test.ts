import { expect, test } from '@jest/globals';
import { CHARTS } from '../scripts/chartFiles.js';
import { chartNamed } from './support/coverage.js';

const statesOf = (node) => [node, ...Object.values(node.states).flatMap(statesOf)];

test.each(Object.keys(CHARTS))(
  'every state of the %s chart is described in a sentence',
  async (name) => {
    const { root } = await chartNamed(name);
    const isSentence = ({ description = '' }) => /^[A-Z].*\.$/.test(description);
    expect(statesOf(root).flatMap((state) => (isSentence(state) ? [] : state.id))).toEqual([]);
  },
);
