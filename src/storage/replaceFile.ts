import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { hasCode } from './system.js';
import { tempPathOf } from './tempFiles.js';

const RENAME_TRIES = 20;
const PAUSE_MS = 25;

// fs/promises is slow to load, and its FileHandle to create and to collect.
const open = promisify(fs.open);
const fsync = promisify(fs.fsync);
const rename = promisify(fs.rename);
const rm = promisify(fs.rm);

/** For each folder, a flush that has yet to begin, and so covers every rename made until then. */
const nextFlushes = new Map<string, Promise<void>>();
let lastFlush = Promise.resolve();

/**
 * Replaces a file so that a reader, or a power cut, finds the old text or the new and never a part.
 * `mayReplace` is asked at the last moment, while the temporary file marks the name as being written. The libraries
 * for this (atomically, write-file-atomic) do not flush the folder, and so can lose the rename.
 */
export async function replaceFile(
  path: string,
  text: string,
  mayReplace = () => true,
): Promise<boolean> {
  const temp = tempPathOf(path);
  let isReplaced = false;
  try {
    await flush(await open(temp, 'w', 0o600), text);
    isReplaced = mayReplace() && (await renamePatiently(temp, path));
  } finally {
    if (!isReplaced) await rm(temp).catch(() => undefined);
  }
  if (isReplaced) await flushFolder(dirname(path));
  return isReplaced;
}

/** Only the steps that can wait for the disk go to another thread, since each such trip costs. */
async function flush(file: number, text?: string): Promise<void> {
  try {
    if (text !== undefined) fs.writeFileSync(file, text);
    await fsync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Windows refuses a rename while a virus scanner or an indexer has either file open. */
async function renamePatiently(from: string, to: string): Promise<true> {
  for (let tries = 1; ; tries++) {
    try {
      await rename(from, to);
      return true;
    } catch (error) {
      const isBusy = ['EPERM', 'EACCES', 'EBUSY'].some((code) => hasCode(error, code));
      if (!isBusy || tries === RENAME_TRIES) throw error;
      await sleep(PAUSE_MS);
    }
  }
}

function flushFolder(path: string): Promise<void> {
  const run = (): Promise<void> => {
    nextFlushes.delete(path);
    return flush(fs.openSync(path, 'r'));
  };
  // The file is in place by now. Windows and some file systems cannot flush a folder at all.
  const next = nextFlushes.get(path) ?? (lastFlush = lastFlush.then(run).catch(() => undefined));
  nextFlushes.set(path, next);
  return next;
}
