import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** How many cores this process can keep busy. Node 20 counts the host's, whatever a container's quota is. */
export function usableCores(root = '/', reported = availableParallelism()): number {
  const quotas = cgroupFolders(root).map((folder) => {
    const [quota, period] = (
      read(folder, 'cpu.max') ||
      `${read(folder, 'cpu.cfs_quota_us')} ${read(folder, 'cpu.cfs_period_us')}`
    ).split(' ');
    return Number(quota) / Number(period);
  });
  // No quota is written as "max" or as -1.
  return Math.max(1, Math.floor(Math.min(reported, ...quotas.filter((cores) => cores > 0))));
}

/** This process's control group for CPU time, in version 1 or 2, and each one above it. */
function cgroupFolders(root: string): string[] {
  const groups = read(root, 'proc/self/cgroup').matchAll(/^\d+:([^:]*):(.*)$/gm);
  return [...groups].flatMap(([, controllers, path]) => {
    if (controllers !== '' && !controllers.split(',').includes('cpu')) return [];
    const mount = join(root, 'sys/fs/cgroup', controllers && 'cpu');
    return path.split('/').map((_, depth, parts) => join(mount, ...parts.slice(0, depth + 1)));
  });
}

function read(folder: string, name: string): string {
  try {
    return readFileSync(join(folder, name), 'utf8').trim();
  } catch {
    return '';
  }
}
