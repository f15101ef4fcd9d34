import { ok, refuse, type Result } from '../domain/result.js';
import { LARGEST_RECORD, tooLarge } from '../game/record.js';

/** A record file's text: UTF-8, or the UTF-16 with a byte-order mark that Windows tools write. */
export function decodeRecord(bytes: Uint8Array): Result<string> {
  if (bytes.length > LARGEST_RECORD) return tooLarge();
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  try {
    return ok(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    return refuse('invalid-record', 'The record is cut short or is not UTF-8 text.');
  }
}
