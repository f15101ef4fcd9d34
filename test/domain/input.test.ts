import { expect, test } from '@jest/globals';
import { printableLines } from '../../src/domain/input.js';

test("a program's output keeps its lines and indents, and cannot command a terminal", () => {
  expect(printableLines('one\r\n\ttwo\n\x1b[2Jthree')).toEqual(['one', '  two', '\\u001b[2Jthree']);
});
