import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { printable } from '../domain/input.js';
import { andThen } from '../domain/result.js';
import { LARGEST_RECORD } from '../game/record.js';
import { decodeRecord } from '../hotSeat/decode.js';
import { HotSeat } from '../hotSeat/hotSeat.js';
import { causeOf, Failure } from './failure.js';

type OpenRecord = { path: string; seat: HotSeat };

/** Opens a saved match, without changing its file. */
export async function openRecord(path: string): Promise<OpenRecord> {
  const chunks: Buffer[] = [];
  try {
    // One byte past the limit is enough for the engine to refuse a file of any size.
    const stream: AsyncIterable<Buffer> = createReadStream(path, { end: LARGEST_RECORD });
    for await (const chunk of stream) chunks.push(chunk);
  } catch (error) {
    throw new Failure(`Cannot read ${printable(path)}: ${causeOf(error)}.`);
  }
  const seat = andThen(decodeRecord(Buffer.concat(chunks)), (text) => HotSeat.resume(text));
  if (!seat.ok) throw new Failure(`Cannot open ${printable(path)}. ${seat.error.message}`);
  return { path, seat: seat.value };
}

/** A name in the state folder that no other match has. */
export function newRecordPath(): string {
  const time = new Date()
    .toISOString()
    .slice(0, 19)
    .replace(/\D/g, '')
    .replace(/^\d{8}/, '$&-');
  return join(stateFolder(), `${time}-${process.pid}.json`);
}

/** The unfinished match in the state folder that was played last. */
export async function latestUnfinished(): Promise<OpenRecord> {
  const folder = stateFolder();
  const records = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.json'))
    .map((name) => ({ path: join(folder, name), time: statSync(join(folder, name)).mtimeMs }))
    .sort((a, b) => b.time - a.time);
  for (const { path } of records) {
    const record = await openRecord(path);
    if (record.seat.getSnapshot().kind !== 'result') return record;
  }
  throw new Failure('There is no unfinished match to resume. To begin one, run: battleship');
}

/** Where matches are kept unless the player names a file. */
export function stateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const usual = process.platform === 'darwin' ? 'Library/Application Support' : '.local/state';
  return join(XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), usual), 'battleship');
}
