import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { build } from 'vite';

// Whatever the shell says, what ships is a production build.
process.env.NODE_ENV = 'production';
rmSync('dist', { recursive: true, force: true });

// The library, module by module.
const compiler = ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.build.json'];
execFileSync(process.execPath, compiler, { stdio: 'inherit' });

const shared = { configFile: false, logLevel: 'warn' };
const license = { fileName: 'LICENSES.md' };

// The command is one bundle, which starts faster and spares library users its dependencies.
await build({
  ...shared,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    license,
    rolldownOptions: { output: { chunkFileNames: '[name].js' } },
  },
});
chmodSync('dist/cli/main.js', 0o755);

// The page. Its links are relative, so it works under any path of any file host.
await build({
  ...shared,
  root: 'src/web',
  base: './',
  build: { outDir: '../../dist/web', emptyOutDir: true, license },
});
