import { parseRecord } from '../game/record.js';
import { merge, standingOf } from './copies.js';
import {
  asRecord,
  storedEntry,
  matchesOf,
  presentOf,
  type Entry,
  type StoredEntry,
  type LocalEntry,
  type RemoteEntry,
} from './entry.js';
import { formatEntry, openEntry, parseEntry } from './entryText.js';
import { numberOf } from './identity.js';
import { seriesAt } from './remoteEntry.js';
import { impliedSeries } from './seriesId.js';

// Up to 2.0.0 a browser kept each entry under a random name, and could keep one match several times.

/** The name of the one bare record that the first release kept. */
export const FIRST_RELEASE = '';

/** A text that an earlier release stored. */
export type OldText = { readonly name: string; readonly text: string };

/** Where it is to go, and what is to be stored there. */
export type Migration = { readonly from: string; readonly to: string; readonly text: string };

type OldEntry<T extends Entry = Entry> = {
  readonly name: string;
  readonly entry: T;
  readonly time: number;
};

/** Gives each old text its place among the kept matches, so that the copies of a match become one. */
export function migrate(texts: readonly OldText[], kept: readonly StoredEntry[]): Migration[] {
  const matches = new Map(kept.map((match) => [match.id, match]));
  const places: (readonly [from: string, to: string])[] = [];
  const keep = (name: string, entry: Entry, time: number): void => {
    const match = storedEntry(entry, time);
    if (matches.get(match.id)?.entry !== entry) matches.set(match.id, match);
    places.push([name, match.id]);
  };

  const old = texts.flatMap((text) => read(text) ?? []);
  const remote = old.filter((each): each is OldEntry<RemoteEntry> => each.entry.kind === 'remote');
  const local = old.filter((each): each is OldEntry<LocalEntry> => each.entry.kind === 'local');

  // The furthest comes first, and the others add their seat or their record to it.
  for (const { name, entry, time } of remote.sort((a, b) => versionOf(b) - versionOf(a))) {
    const all = [...matches.values()];
    const own = { ...entry, series: seriesAt(all, entry) };
    const present = presentOf(all, own.series);
    const since = matchesOf(all, own.series).find((match) => match.entry === present)?.time;
    keep(name, present ? joined(present, own) : own, since ?? time);
    if (present && own.record && numberOf(own.summary) < numberOf(present.summary)) {
      local.push({ name, entry: asRecord(own, own.record), time });
    }
  }
  const aliases = aliasesOf(local.map(({ entry }) => entry));
  for (const { name, entry, time } of local) {
    const series = aliases.get(entry.series) ?? entry.series;
    keep(name, merge({ ...entry, series }, [...matches.values()]).entry, time);
  }

  const moved = places.flatMap(([from, to]) => {
    const match = matches.get(to);
    return match ? { from, to, text: formatEntry(match.entry, match.time) } : [];
  });
  const damaged = texts.filter(
    ({ name }) => name === FIRST_RELEASE && !old.some((each) => each.name === name),
  );
  return [...moved, ...damaged.map(({ name, text }) => ({ from: name, to: 'damaged', text }))];
}

/** An entry that cannot be read stays where it is. One without a series takes its random name as that. */
function read({ name, text }: OldText): OldEntry | undefined {
  const parsed = parseEntry(text, /[\da-f]{32}$/.exec(name)?.[0]);
  // An older summary lacks what tells matches apart, but its record has it.
  const opened = parsed?.entry.summary.ready
    ? undefined
    : openEntry(parsed ? formatEntry(parsed.entry) : text);
  const entry = opened?.ok ? opened.value : parsed?.entry;
  return entry && { name, entry, time: parsed?.time ?? Date.now() };
}

function versionOf({ entry }: OldEntry<RemoteEntry>): number {
  return entry.version ?? 0;
}

/** A seat outranks an invitation, and an invitation outranks watching. */
function joined(present: RemoteEntry, other: RemoteEntry): RemoteEntry {
  const { summary, version, record } = present;
  if (present.seat) return { ...present, pending: present.pending ?? other.pending };
  return other.seat || other.invitation ? { ...other, summary, version, record } : present;
}

/** A file used to be opened as a series of its own. If it is a kept match at an earlier move, the two series are one. */
function aliasesOf(entries: readonly LocalEntry[]): Map<string, string> {
  const aliases = new Map<string, string>();
  const byFleets = new Map<string, LocalEntry[]>();
  for (const entry of entries) {
    const record = parseRecord(entry.record, true);
    const fleets = record.ok ? impliedSeries(record.value) : entry.series;
    byFleets.set(fleets, [...(byFleets.get(fleets) ?? []), entry]);
  }
  for (const copies of byFleets.values()) {
    for (const copy of copies) {
      const ahead = copies.filter(({ record }) => standingOf(record, copy.record) === 'ahead');
      const furthest = ahead.sort((a, b) => b.summary.shots - a.summary.shots).at(0);
      if (furthest) aliases.set(copy.series, furthest.series);
    }
  }
  return aliases;
}
