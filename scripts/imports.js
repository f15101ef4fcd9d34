import { readFileSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import ts from 'typescript';

/** Every module of ours that a file loads at any depth, and every package or Node module that those name. */
export function importsOf(file, found = new Set()) {
  for (const { fileName } of ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles) {
    const isOurs = fileName.startsWith('.');
    const module = isOurs
      ? resolve(dirname(file), fileName.replace(/\.js$/, extname(file)))
      : fileName;
    if (found.has(module)) continue;
    found.add(module);
    if (isOurs) importsOf(module, found);
  }
  return found;
}
