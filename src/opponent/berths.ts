import type { ShipView } from '../domain/view.js';
import { groupsOf } from './groups.js';
import type { Run, Survey } from './survey.js';

/** One way for a ship to lie, packed into a number, since a large board has a million. */
export type Berth = number;

/** Hidden ships that a view cannot tell apart, and every berth that one of them could have by itself. */
export type Squad = {
  readonly ships: ShipView[];
  readonly length: number;
  /** By the first wound in the berth; the last list, `open`, has the berths with none. */
  readonly byWound: readonly Berth[][];
  readonly open: Berth[];
};

/** A hidden ship in a berth, which is in its squad's list of that index. */
export type Lying = { readonly squad: number; readonly list: number; readonly berth: Berth };

/** The number of a berth's first cell, on a board that is numbered row by row. */
export const firstOf = (berth: Berth): number => (berth >> 1) & 0x3fff;

/** Whether a berth runs down. */
export const isUpright = (berth: Berth): boolean => (berth & 1) === 1;

/** How many wounds a berth explains. */
export const woundsIn = (berth: Berth): number => berth >> 15;

/** The wounds, with those that adjoin kept together, and the largest and so hardest group first. */
export function woundsInOrder({ wounds, rules: { columns } }: Survey): number[] {
  const left = new Set(wounds);
  const groups: number[][] = [];
  for (const start of left) {
    const group = [start];
    left.delete(start);
    for (const cell of group) {
      group.push(
        ...[cell + 1, cell + columns, cell - 1, cell - columns].filter((near) => left.delete(near)),
      );
    }
    groups.push(group);
  }
  return groups.sort((a, b) => b.length - a.length).flat();
}

/** The hidden ships, longest first, with their berths. */
export function squadsOf(survey: Survey, wounds: readonly number[]): Squad[] {
  const hidden = survey.ships.filter(({ cells }) => !cells).sort((a, b) => b.length - a.length);
  const rankOf = new Map(wounds.map((cell, rank) => [cell, rank]));

  return groupsOf(survey, hidden).map(({ ships, length, wounded, openRuns }) => {
    const open: Berth[] = [];
    const byWound = [...wounds.map((): Berth[] => []), open];
    const add = (list: Berth[], { first, step }: Run, count: number): void => {
      // A single cell lies in a row and in a column, but is one berth.
      if (length > 1 || step === 1)
        list.push((count << 15) | (first << 1) | Number(step === survey.rules.columns));
    };
    for (const { run, cells, count } of wounded) {
      add(byWound[Math.min(...cells.map((cell) => rankOf.get(cell) ?? Infinity))], run, count);
    }
    for (const { first, step, size } of openRuns) {
      for (let place = 0; place + length <= size; place++) {
        add(open, { first: first + place * step, step, size: length }, 0);
      }
    }
    return { ships, length, byWound, open };
  });
}
