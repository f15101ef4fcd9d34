/** The command of the last release, if the variable RELEASE names a built checkout of it. */
export const RELEASE = process.env.RELEASE && `${process.env.RELEASE}/dist/cli/main.js`;

/** The middle value. */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Prints a figure beside its target, if it has one; a miss makes the whole run exit with status 1. */
export function report(label, value, { atLeast = -Infinity, atMost = Infinity }, note = '') {
  const isMet = value >= atLeast && value <= atMost;
  const bounds = [atLeast > -Infinity && `≥ ${atLeast}`, atMost < Infinity && `≤ ${atMost}`];
  const stated = bounds.filter(Boolean).join(', ');
  const target = stated && `${isMet ? 'meets' : 'MISSES'} ${stated}`;
  console.log(`  ${label.padEnd(44)}${value.toFixed(2).padStart(9)}  ${target}  ${note}`.trimEnd());
  if (!isMet) process.exitCode = 1;
}
