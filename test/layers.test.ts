import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';

const FILES = ['src', 'machines']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /\.tsx?$/.test(path));
const moduleOf = (path) => path.replace(/\.(js|tsx?)$/, '');

test('no module imports itself by way of others, even for a type', () => {
  const imports = new Map(
    FILES.map((path) => [
      moduleOf(path),
      [...readFileSync(path, 'utf8').matchAll(/from '(\..*\.js)'/g)].map(([, to]) =>
        moduleOf(join(dirname(path), to)),
      ),
    ]),
  );
  // Modules that import nothing still in the map are taken out, until only cycles would be left.
  for (let size; size !== imports.size;) {
    size = imports.size;
    for (const [name, needs] of imports)
      if (!needs.some((each) => imports.has(each))) imports.delete(name);
  }
  expect(FILES.length).toBeGreaterThan(50);
  expect([...imports.keys()]).toEqual([]);
});
