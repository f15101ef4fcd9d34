import { aim, type TargetGrid } from './board.js';
import { formatCell, parseCell, type Coordinate, type Lettering } from './coordinate.js';
import { LARGEST_FLEET } from './fleet.js';
import { isSameCell } from './geometry.js';
import { instead, readSafely } from './input.js';
import { each, refuse, type Result } from './result.js';

/** Copies a caller's list of targets as plain data, checking no rule of the game. */
export function parseTargets(rules: Lettering, value: unknown): Result<Coordinate[]> {
  const read = (given: unknown): Result<Coordinate[]> => {
    if (!Array.isArray(given)) {
      return refuse('wrong-count', `A volley is a list of cells, ${instead(given)}.`);
    }
    return given.length <= LARGEST_FLEET
      ? each(given, (target) => parseCell(rules, target))
      : refuse('wrong-count', `A volley has at most ${LARGEST_FLEET} shots.`);
  };
  return readSafely('wrong-count', read, value);
}

/** @internal Accepts as many different open cells as are due. No ship is looked at, so a refusal betrays none. */
export function aimAll(board: TargetGrid, targets: unknown, due: number): Result<Coordinate[]> {
  const cells = parseTargets(board.rules, targets);
  if (!cells.ok) return cells;
  if (cells.value.length !== due) {
    const wanted = due === 1 ? 'One shot is due' : `This volley takes ${due} shots`;
    return refuse('wrong-count', `${wanted}, not ${cells.value.length}.`, {
      due,
      given: cells.value.length,
    });
  }
  const open = each(cells.value, (at) => aim(board, at));
  if (!open.ok) return open;
  const twice = open.value.find(
    (at, index, all) => all.findIndex((cell) => isSameCell(cell, at)) < index,
  );
  return twice
    ? refuse('already-fired', `The volley names ${formatCell(board.rules, twice)} twice.`, {
        at: twice,
      })
    : open;
}
