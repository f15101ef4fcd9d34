import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^\0?(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/;

/** The bundler adds a few helpers of its own, which come from no module. */
const BUNDLERS = ['node_modules/rolldown'];

/** A Vite plugin that writes LICENSES.md, and fails the build if bundled code has no notice. */
export function notices() {
  return {
    name: 'notices',
    generateBundle(_, bundle) {
      const folders = Object.values(bundle)
        .flatMap(({ moduleIds = [] }) => moduleIds)
        .flatMap((id) => PACKAGE_FOLDER.exec(id)?.[1] ?? []);
      const sections = [...new Set([...folders, ...BUNDLERS])].map(noticeOf).sort();
      const source = ['# Licences', 'This bundle holds code from these packages.', ...sections];
      this.emitFile({ type: 'asset', fileName: 'LICENSES.md', source: `${source.join('\n\n')}\n` });
    },
  };
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but ships no licence text.`);
  return [`## ${name} ${version} (${license})`, ...files.map(read)].join('\n\n');
}
