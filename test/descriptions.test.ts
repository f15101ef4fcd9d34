import { expect, test } from '@jest/globals';
import { chartNamed } from './support/coverage.js';

const CHARTS = 'match ship table placing session referee connection delivery request'.split(' ');
const statesOf = (node) => [node, ...Object.values(node.states).flatMap(statesOf)];

test.each(CHARTS)('every state of the %s chart is described in a whole sentence', async (name) => {
  const { root } = await chartNamed(name);
  const isSentence = ({ description = '' }) => /^[A-Z]\S*( \S+){4,}\.$/.test(description);
  expect(statesOf(root).flatMap((state) => (isSentence(state) ? [] : state.id))).toEqual([]);
});
