import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/** Writes a generated file or, when the script was given `--check`, fails if it is out of date. */
export function emit(path, text) {
  if (!process.argv.includes('--check')) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${path} is out of date. If the change is intended, run: npm run generate`);
    process.exitCode = 1;
  }
}
