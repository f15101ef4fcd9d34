import { spawnSync } from 'node:child_process';
import { closeSync, constants, ftruncateSync, openSync, writeSync } from 'node:fs';
import { causeOf, hasCode } from '../storage/system.js';

/** A lock that is held. */
export type Lock = { release(): void };

/** The flag that makes `open` take the lock, where there is one. Node has no name for either. */
const EXCLUSIVELY: Partial<Record<NodeJS.Platform, number>> = { darwin: 0x20, win32: 0x1000_0000 };
/** The status with which `flock -n` says that the lock is held. */
const HELD = 1;

/**
 * Locks a file and writes this process's id in it, unless another holds it. The system frees the lock
 * when the file is closed or its holder dies, so no id has to be trusted.
 */
export function lock(path: string): Lock | undefined {
  const { O_CREAT, O_RDWR, O_NONBLOCK } = constants;
  const flag = EXCLUSIVELY[process.platform];
  let file: number;
  try {
    file = openSync(path, O_CREAT | O_RDWR | O_NONBLOCK | (flag ?? 0), 0o600);
  } catch (error) {
    if (hasCode(error, 'EAGAIN') || hasCode(error, 'EBUSY')) return undefined;
    throw error;
  }
  if (flag === undefined && !flock(file)) {
    closeSync(file);
    return undefined;
  }
  ftruncateSync(file);
  writeSync(file, String(process.pid));
  return { release: () => closeSync(file) };
}

/** Node has no flock(2). The lock belongs to the open file, so it outlasts the program that takes it. */
function flock(file: number): boolean {
  const { status, stderr, error } = spawnSync('flock', ['-n', '3'], {
    stdio: ['ignore', 'ignore', 'pipe', file],
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
  });
  if (status !== 0 && status !== HELD) {
    const cause = causeOf(error ?? String(stderr).trim());
    console.error(`flock could not be used (${cause}), so nothing keeps a second server out.`);
  }
  return status !== HELD;
}
