import { spawnSync } from 'node:child_process';
import { closeSync, constants, fstatSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, hasCode } from '../storage/system.js';

/** A lock that has been taken. */
export type Lock = {
  /** False once the folder has been removed or replaced, since another server could then take its place. */
  isHeld(): boolean;
  release(): void;
};

/** The flag that makes `open` take the lock, where there is one. Node has no name for either. */
const EXCLUSIVELY: Partial<Record<NodeJS.Platform, number>> = { darwin: 0x20, win32: 0x1000_0000 };

/**
 * Locks a folder, unless another process holds it. The system frees the lock when its holder dies.
 * It lies on the folder itself, since any file in that could be pruned. Windows can lock only a
 * file, but then lets nobody remove it.
 */
export function lock(folder: string): Lock | undefined {
  const { O_CREAT, O_RDONLY, O_NONBLOCK } = constants;
  const flag = EXCLUSIVELY[process.platform];
  const [path, mode] =
    process.platform === 'win32' ? [join(folder, 'held'), O_CREAT] : [folder, O_NONBLOCK];
  let file: number;
  try {
    file = openSync(path, O_RDONLY | mode | (flag ?? 0));
  } catch (error) {
    if (hasCode(error, 'EAGAIN') || hasCode(error, 'EBUSY')) return undefined;
    throw error;
  }

  let isTaken = false;
  try {
    isTaken = flag !== undefined || flock(file);
  } finally {
    if (!isTaken) closeSync(file);
  }
  if (!isTaken) return undefined;

  // On Windows, some versions of Node give one file another `dev` through `fstat` than through `stat`.
  const [{ dev }, { ino }] = [statSync(path), fstatSync(file)];
  return {
    isHeld() {
      const now = statSync(path, { throwIfNoEntry: false });
      return now?.dev === dev && now.ino === ino;
    },
    release: () => closeSync(file),
  };
}

/** Node has no flock(2). The lock belongs to the open file, so it outlasts the program that takes it. */
function flock(file: number): boolean {
  const { status, stderr, error } = spawnSync('flock', ['-n', '3'], {
    stdio: ['ignore', 'ignore', 'pipe', file],
    env: { PATH: [process.env.PATH, '/usr/bin', '/bin'].filter(Boolean).join(':') },
    encoding: 'utf8',
  });
  if (status === 0) return true;
  // BusyBox gives every failure this status, but says nothing only when the lock is held.
  if (status === 1 && stderr === '') return false;
  const cause = causeOf(error ?? (stderr.trim() || `status ${status}`));
  throw new Error(
    `nothing would keep a second server out, since the program flock failed (${cause})`,
  );
}
