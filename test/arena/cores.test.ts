import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@jest/globals';
import { usableCores } from '../../src/arena/cores.js';
import { useCommand } from '../support/command.js';

const { path } = useCommand();
const V1 = { 'cpu/cpu.cfs_period_us': '100000' };

test.each([
  ['no control groups', undefined, {}, 16],
  ['no quota', '0::/', { 'cpu.max': 'max 100000' }, 16],
  ['a quota of two and a half', '0::/', { 'cpu.max': '250000 100000' }, 2],
  ['a quota of a half', '0::/', { 'cpu.max': '50000 100000' }, 1],
  ['a quota above the cores', '0::/', { 'cpu.max': '9900000 100000' }, 16],
  [
    'a quota on a group above',
    '0::/a/b',
    { 'a/cpu.max': '300000 100000', 'a/b/cpu.max': 'max 100000' },
    3,
  ],
  [
    'a quota in version 1',
    '5:cpuset:/\n4:cpu,cpuacct:/docker/f00',
    { ...V1, 'cpu/cpu.cfs_quota_us': '100000' },
    1,
  ],
  ['no quota in version 1', '4:cpu,cpuacct:/', { ...V1, 'cpu/cpu.cfs_quota_us': '-1' }, 16],
])('of 16 cores with %s, the right number are used', (_, groups, files, cores) => {
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), `${text}\n`);
  };
  if (groups) write('proc/self/cgroup', groups);
  for (const [name, text] of Object.entries(files)) write(`sys/fs/cgroup/${name}`, text);
  expect(usableCores(path(), 16)).toBe(cores);
});
