import * as v from 'valibot';
import type { Kept } from '../../machines/play/entry.js';
import { LEVELS } from '../../machines/play/seats.js';
import { hasFields, quote } from '../domain/input.js';
import { PLAYERS } from '../domain/player.js';
import { orThrow } from '../domain/result.js';
import type { RulesInput } from '../domain/rules.js';
import { choice, parseShape } from '../game/shape.js';
import { openEntry } from '../storage/entry.js';
import type { Store } from '../storage/store.js';
import { Failure, type Asker } from './http.js';
import { parseServer } from './link.js';
import { create, openLink } from './remote.js';
import { newEntry } from './effects.js';

// The engine and the server check the rules and the names themselves.
const rules = v.optional(v.custom<RulesInput>(() => true));
const name = v.optional(v.string());
const computer = v.optional(choice(LEVELS));

const SOURCES = {
  saved: v.strictObject({ saved: v.string() }),
  link: v.strictObject({ link: v.string(), name }),
  server: v.strictObject({ server: v.string(), rules, name, computer }),
  here: v.strictObject({
    rules,
    names: v.optional(v.strictObject({ p1: name, p2: name })),
    first: v.optional(choice(PLAYERS)),
    computer,
    seed: v.optional(v.pipe(v.number(), v.finite('a finite number'))),
  }),
};

/** Finds or begins the match that a caller's source names, and has the store keep it. */
export async function openSource(store: Store, source: unknown, asker: Asker): Promise<Kept> {
  const has = (key: string): boolean => hasFields(source) && key in source;
  const read = <T>(schema: v.GenericSchema<unknown, T>): T =>
    orThrow(parseShape('invalid-rules', 'source', schema, source));

  if (has('saved')) return store.keep(orThrow(openEntry(read(SOURCES.saved).saved)));
  if (has('link')) {
    const { link, name } = read(SOURCES.link);
    return openLink(store, { link, guest: { name } }, asker);
  }
  if (!has('server')) return store.keep(newEntry(read(SOURCES.here)));

  const { server, name, ...options } = read(SOURCES.server);
  const address = parseServer(server);
  if (!address) throw new Failure('no-server', `${quote(server)} is not a server's whole address.`);
  return store.keep(await create(address, { ...options, names: { p1: name } }, asker));
}
