import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';

const FILES = ['src', 'machines']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /\.tsx?$/.test(path));
const moduleOf = (path) => path.replace(/\.(js|tsx?)$/, '');

const IMPORTS = FILES.flatMap((path) =>
  [...readFileSync(path, 'utf8').matchAll(/from '(\..*\.js)'/g)].map(([, to]) => [
    path,
    join(dirname(path), to),
  ]),
);

test.each([
  ['file', moduleOf],
  ['folder', dirname],
])('no %s imports itself through others, even for a type', (_, nameOf) => {
  let edges = IMPORTS.map((pair) => pair.map(nameOf)).filter(([from, to]) => from !== to);
  expect(edges.length).toBeGreaterThan(50);
  // Imports of what imports nothing are taken out, until only cycles would be left.
  for (let count; count !== edges.length;) {
    count = edges.length;
    const importers = new Set(edges.map(([from]) => from));
    const imported = new Set(edges.map(([, to]) => to));
    edges = edges.filter(([from, to]) => importers.has(to) && imported.has(from));
  }
  expect([...new Set(edges.map((pair) => pair.join(' → ')))]).toEqual([]);
});
