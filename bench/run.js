import { cpus } from 'node:os';

const PARTS = [
  'engine',
  'startup',
  'server',
  'restart',
  'odds',
  'verdicts',
  'arena',
  'opponent',
  'variants',
];

const wanted = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (wanted.some((part) => !PARTS.includes(part))) {
  console.error(`The benchmark's parts are ${PARTS.join(', ')}.`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const part of wanted) {
  console.log();
  await (await import(`./${part}.js`)).run();
}
