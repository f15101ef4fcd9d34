import * as v from 'valibot';
import { parseLink, parseServer } from '../connection/link.js';
import { ProblemError } from '../connection/problem.js';
import { hasFields, quote } from '../domain/input.js';
import { PLAYERS } from '../domain/player.js';
import { orThrow } from '../domain/result.js';
import type { RulesInput } from '../domain/rules.js';
import { LARGEST_RECORD } from '../game/record.js';
import { choice, parseShape } from '../game/shape.js';
import { LEVELS } from '../opponent/level.js';
import { parseEntry } from '../storage/entryText.js';
import type { Source } from './context.js';

// The engine and the server check the rules and the names themselves.
const rules = v.optional(v.custom<RulesInput>(() => true));
const name = v.optional(v.string());
const computer = v.optional(choice(LEVELS));

const SOURCES = {
  saved: v.strictObject({ saved: v.string() }),
  link: v.strictObject({ link: v.string(), name, saved: v.nullish(v.string()) }),
  server: v.strictObject({ server: v.string(), rules, name, computer }),
  here: v.strictObject({
    rules,
    names: v.optional(v.strictObject({ p1: name, p2: name })),
    first: v.optional(choice(PLAYERS)),
    computer,
    seed: v.optional(v.pipe(v.number(), v.finite('a finite number'))),
  }),
};

const OPTIONS = v.object({ pauses: v.optional(v.boolean()) });

/** Reads what a caller gave to `openTable`. It throws for a value of the wrong shape. */
export function parseSource(given: unknown): Source {
  const has = (key: string): boolean => hasFields(given) && key in given;
  const read = <T>(schema: v.GenericSchema<unknown, T>): T =>
    orThrow(parseShape('invalid-rules', 'source', schema, given));

  if (has('link')) {
    const { link, name, saved } = read(SOURCES.link);
    return saved && holdsSeatIn(link, saved)
      ? { from: 'text', text: saved }
      : { from: 'link', link, guest: { name } };
  }
  if (has('saved')) return { from: 'text', text: read(SOURCES.saved).saved };
  if (!has('server')) return { from: 'new', options: read(SOURCES.here) };

  const { server, name, ...options } = read(SOURCES.server);
  const address = parseServer(server);
  if (!address)
    throw new ProblemError('no-server', `${quote(server)} is not a server's whole address.`);
  return { from: 'new', options: { ...options, names: { p1: name } }, server: address };
}

/** Reads `openTable`'s second argument, whose `inspect` XState checks for itself. */
export function parseTableOptions<T extends { pauses?: boolean }>(given: T): T {
  orThrow(parseShape('invalid-rules', 'options object', OPTIONS, given));
  return given;
}

function holdsSeatIn(link: string, saved: string): boolean {
  const [match, entry] = [parseLink(link), parseEntry(saved)?.entry];
  if (typeof match !== 'object' || entry?.kind !== 'remote') return false;
  return entry.id === match.id && entry.seat !== undefined;
}

/** A file that a person has picked. One byte past the limit is enough to refuse any size. */
export async function fileSource(file: File): Promise<Source> {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_RECORD + 1).arrayBuffer());
  return { from: 'file', name: file.name, bytes: [...bytes], modified: file.lastModified };
}
