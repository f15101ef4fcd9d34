import { readdirSync, rmSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { hasCode } from './system.js';

/**
 * A process that writes NAME creates NAME.PID.tmp, and only then looks for other writers. Of two that
 * do so together, at least one sees the other. Unlike a lock with a fixed name, the file of a killed
 * process can be removed without a race, and a finished one can be renamed into place.
 */
export function tempPathOf(path: string): string {
  return `${path}.${process.pid}.tmp`;
}

/** The other living processes that are writing these names; dead ones' files are removed. */
export function otherWriters(folder: string, isWanted: (name: string) => boolean): number[] {
  return readdirSync(folder).flatMap((entry) => {
    const [, name, pid] = /^(.+)\.(\d+)\.tmp$/.exec(entry) ?? [];
    if (!name || !isWanted(name) || Number(pid) === process.pid) return [];
    if (isInUse(join(folder, entry), Number(pid))) return Number(pid);
    try {
      rmSync(join(folder, entry));
    } catch {
      // It is gone already, or cannot be removed; and nobody is writing it.
    }
    return [];
  });
}

function isInUse(temp: string, pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (!hasCode(error, 'EPERM')) return false;
  }
  // After a restart, the number may belong to another process.
  const written = statSync(temp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return written > Date.now() - (uptime() + 60) * 1000;
}
