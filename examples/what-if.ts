import { Board, Fleet, type Coordinate, type View } from 'battleship-engine';
import { sampleBoards } from 'battleship-engine/opponent';

/** Fires at a cell, then beside each hit, and otherwise row by row. It gives the shots that sink the fleet. */
export function playOut(start: Board, first: Coordinate): number {
  const stack = [...Board.targets(start).reverse(), first];
  let [board, shots] = [start, 0];
  for (let at = stack.pop(); at && !Fleet.isSunk(board.fleet); at = stack.pop()) {
    const fired = Board.fire(board, at);
    // A cell that is off the board, or has been fired at, is refused.
    if (!fired.ok) continue;
    [board, shots] = [fired.value.board, shots + 1];
    if (fired.value.outcome === 'hit') stack.push(...beside(at));
  }
  return shots;
}

/** The shot after which the fleets that may be there are sunk soonest. */
export function bestShot(view: View, seed?: number): Coordinate {
  const boards = sampleBoards(view, { count: 50, seed });
  const tried = Board.targets(boards[0]).map((at) => ({
    at,
    shots: boards.reduce((total, board) => total + playOut(board, at), 0),
  }));
  return tried.sort((a, b) => a.shots - b.shots)[0].at;
}

function beside({ row, column }: Coordinate): Coordinate[] {
  return [-1, 1].flatMap((step) => [
    { row: row + step, column },
    { row, column: column + step },
  ]);
}
