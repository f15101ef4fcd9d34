// Reports the type of everything that each entry point exports, so that a change shows in review.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { emit } from './generated.js';

const ENTRIES = {
  engine: 'dist/src/index.d.ts',
  opponent: 'dist/src/index.opponent.d.ts',
  table: 'dist/src/index.table.d.ts',
  server: 'dist/server/index.d.ts',
};

const scratch = mkdtempSync(join(tmpdir(), 'api-report-'));
for (const [name, entry] of Object.entries(ENTRIES)) {
  const compilerOptions = {
    module: 'nodenext',
    target: 'es2023',
    strict: true,
    skipLibCheck: true,
    types: name === 'server' ? ['node'] : [],
  };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve(),
      mainEntryPointFilePath: resolve(entry),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: scratch,
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
    },
  });
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => (message.handled = true),
  });
  emit(`docs/api-report/${name}.md`, readFileSync(join(scratch, `${name}.api.md`), 'utf8'));
}
rmSync(scratch, { recursive: true });
