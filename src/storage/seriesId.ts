import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { MatchRecord } from '../../machines/record.js';
import { PLAYERS } from '../domain/player.js';
import type { Address } from './address.js';
import { ONLINE } from './identity.js';

// The ids of series that are not drawn at random. Every tab and device must come to the same one, so most are hashes.

/** The form of a series' id. */
export const SERIES_ID = new RegExp(`^(${ONLINE})?[\\da-f]{32}(-\\d{1,4})?$`);

/** The series with this id on a server. The hash can stand in a file, where the id would let its reader watch. */
export function onlineSeries({ id }: Pick<Address, 'id'>): string {
  return ONLINE + hashOf(id);
}

/** The series that a match goes to when its place in this one is taken. */
export function forkOf(series: string): string {
  const root = rootOf(series);
  return `${root}-${Number(series.slice(root.length + 1)) + 1}`;
}

/** The series that this one has forked from at first, or else itself. */
export function rootOf(series: string): string {
  return series.replace(/-\d{1,4}$/, '');
}

/** The series of a record that names none. Once both fleets are placed, it stays the same as the match goes on. */
export function impliedSeries({ rules, names, fleets, resigned }: MatchRecord): string {
  const isBegun = PLAYERS.every((player) => fleets[player].length === rules.fleet.length);
  return hashOf(JSON.stringify([rules, fleets, isBegun || [names, resigned]]).toLowerCase());
}

function hashOf(text: string): string {
  return bytesToHex(sha256(new TextEncoder().encode(text))).slice(0, 32);
}
