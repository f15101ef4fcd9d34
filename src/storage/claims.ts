import { readdirSync, rmSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { hasCode } from './system.js';

/**
 * A process claims NAME by creating the file NAME.PID.tmp and only then looking for rivals. Of two
 * that do so together, at least one sees the other. Unlike a lock with a fixed name, a claim left by
 * a killed process can be cleared without a race, and a finished file can be renamed into place.
 */
export function claimPath(path: string): string {
  return `${path}.${process.pid}.tmp`;
}

/** The other living processes that claim the names in a folder; dead ones' claims are removed. */
export function rivalsIn(folder: string, isWanted: (name: string) => boolean): number[] {
  return readdirSync(folder).flatMap((entry) => {
    const [, name, pid] = /^(.+)\.(\d+)\.tmp$/.exec(entry) ?? [];
    if (!name || !isWanted(name) || Number(pid) === process.pid) return [];
    if (isHeld(join(folder, entry), Number(pid))) return Number(pid);
    try {
      rmSync(join(folder, entry));
    } catch {
      // It is gone already, or cannot be removed; either way it claims nothing.
    }
    return [];
  });
}

function isHeld(claim: string, pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (!hasCode(error, 'EPERM')) return false;
  }
  // After a restart, the number may belong to another process.
  const written = statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return written > Date.now() - (uptime() + 60) * 1000;
}
