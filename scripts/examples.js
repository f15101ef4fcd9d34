// The examples in the docs, as a reader would use them: each a file in a strict project.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** The pages of the manual. */
export const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith('.md'),
);

const BLOCKS = PAGES.flatMap((page) =>
  [
    ...readFileSync(page, 'utf8').matchAll(/^```[jt]s\n(?:\/\/ (examples\/.*?)\n)?(.*?)^```/gms),
  ].map(([, path, code]) => ({ page, path, code })),
);

/** The files of the folder `examples` that a page shows. */
export const SHOWN = BLOCKS.filter(({ path }) => path);

/** The examples that are programs, each with what its comments say that it prints. */
export const EXAMPLES = BLOCKS.filter(({ path }) => !path).map(({ page, code }, index) => ({
  page,
  code,
  name: `example-${index}`,
  output: [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => `${line}\n`).join(''),
}));

/** Compiles some examples in a folder from which the package can be imported, and throws the compiler's errors. */
export function compile(examples, folder, { otherFiles = [], declaration = false } = {}) {
  rmSync(folder, { recursive: true, force: true });
  const copied = [...SHOWN.map(({ path }) => path), ...otherFiles];
  for (const path of copied) cpSync(path, join(folder, path));
  for (const { name, code } of examples) writeFileSync(join(folder, `${name}.ts`), code);
  const files = [...copied, ...examples.map(({ name }) => `${name}.ts`)];
  const flags = `--ignoreConfig --declaration ${declaration} --strict --module nodenext --checkJs --skipLibCheck --rootDir . --outDir built --types node --typeRoots`;
  const compiler = [
    resolve('node_modules/typescript/bin/tsc'),
    ...flags.split(' '),
    resolve('node_modules/@types'),
  ];
  try {
    execFileSync(process.execPath, [...compiler, ...files], { cwd: folder, encoding: 'utf8' });
  } catch (error) {
    throw new Error(error.stdout, { cause: error });
  }
}

// Just enough of a browser for the inspector's example; the browser tests cover the real thing.
const WINDOW =
  'globalThis.window = { open() {}, addEventListener() {}, requestIdleCallback: setImmediate };';

/** Runs an example that has been compiled, and gives what it prints. */
export function outputOf({ name, code }, folder) {
  const prelude = code.includes('createBrowserInspector')
    ? ['--import', `data:text/javascript,${WINDOW}`]
    : [];
  return execFileSync(process.execPath, [...prelude, `built/${name}.js`], {
    cwd: folder,
    encoding: 'utf8',
  });
}
