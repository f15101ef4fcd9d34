import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';
import { buildPage } from './buildPage.js';
import { notices } from './notices.js';

// Whatever the shell says, what ships is a production build.
process.env.NODE_ENV = 'production';
rmSync('dist', { recursive: true, force: true });

// The library, module by module. The compiler runs beside the bundlers.
const compiler = ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.build.json'];
const compiled = once(spawn(process.execPath, compiler, { stdio: 'inherit' }), 'exit');

const shared = { configFile: false, logLevel: 'warn' };

// The command is bundled, which spares library users its dependencies. It is minified CommonJS,
// which Node starts sooner.
await build({
  ...shared,
  plugins: [notices()],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    minify: true,
    rolldownOptions: {
      input: {
        main: 'src/cli/main.ts',
        thinker: 'src/server/thinker.worker.ts',
        runner: 'src/arena/runner.worker.ts',
      },
      output: { format: 'cjs', entryFileNames: '[name].js', chunkFileNames: '[name].js' },
    },
  },
});
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
chmodSync('dist/cli/main.js', 0o755);

// So is the server, for the same reason. It has hand-written types, and shares the library's dependencies.
await build({
  ...shared,
  plugins: [notices()],
  ssr: { noExternal: true, external: ['valibot', 'xstate'] },
  build: {
    ssr: true,
    outDir: 'dist/server',
    target: 'node20',
    rolldownOptions: {
      input: { index: 'src/server/handler.ts', thinker: 'src/server/thinker.worker.ts' },
      output: { entryFileNames: '[name].js', chunkFileNames: '[name].js' },
    },
  },
});
copyFileSync('src/server/index.d.ts', 'dist/server/index.d.ts');

await buildPage(resolve('dist/web'));

const [status] = await compiled;
if (status !== 0) process.exit(1);

// A machine's last type argument is new in XState 5.33, and equals its default. Without it, the
// declarations suit every version that package.json allows.
for (const path of ['dist/machines/match.d.ts', 'dist/machines/ship.d.ts']) {
  const text = readFileSync(path, 'utf8');
  writeFileSync(path, text.replaceAll('}, import("xstate").MetaObject>', '}>'));
}
