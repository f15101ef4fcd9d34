import { Board } from '../src/domain/board.js';
import type { Coordinate } from '../src/domain/coordinate.js';
import { isSunk } from '../src/domain/fleet.js';
import { DEFAULT_NAMES, perPlayer, PLAYERS, type PlayerId } from '../src/domain/player.js';
import type { Phase, PlayerView, ShipView, View } from '../src/domain/view.js';
import { winnerOf, type Position } from './matchContext.js';

/** What a player may see of a match; for anyone else, what both players may see. */
export function viewOf(
  snapshot: Position,
  viewer?: PlayerId | null,
  names?: Partial<Record<PlayerId, string>>,
): View {
  const { rules, boards, lastShot, shotsLeft, resigned } = snapshot.context;
  const phase = phaseOf(snapshot);
  return {
    viewer: PLAYERS.find((player) => player === viewer) ?? null,
    rules,
    phase,
    turn: turnOf(snapshot),
    winner: phase === 'won' ? winnerOf(snapshot.context) : null,
    lastShot: lastShot && { ...lastShot, at: { ...lastShot.at } },
    players: perPlayer((owner) =>
      sideOf(
        boards[owner],
        names?.[owner] ?? DEFAULT_NAMES[owner],
        owner === viewer || phase === 'won',
      ),
    ),
    ...(phase === 'inProgress' && shotsLeft !== undefined && { shotsLeft }),
    ...(resigned && { resigned }),
  };
}

/** The chart's top-level state. */
export function phaseOf({ value }: Position): Phase {
  return typeof value === 'string' ? value : 'inProgress';
}

/** The player to fire, while the match is in progress. */
export function turnOf({ value }: Position): PlayerId | null {
  return typeof value === 'string' ? null : value.inProgress;
}

/** One player's side, built from nothing but what may be seen, and sharing no mutable data. */
function sideOf(board: Board, name: string, showsFleet: boolean): PlayerView {
  const grid = Board.cells(board);
  const ships = board.fleet.ships.map((ship) => {
    const { name, length, cells, hits } = ship;
    const status =
      isSunk(ship) && (showsFleet || board.rules.sinking !== 'silent') ? 'sunk' : 'afloat';
    const isShown = showsFleet || status === 'sunk';
    const seen: ShipView = { name, length, status, cells: cells && isShown ? copy(cells) : null };
    if (cells && hits > 0 && board.rules.hits === 'named') {
      seen.hits = copy(cells.filter((at) => grid[at.row][at.column] === 'hit'));
    }
    return seen;
  });
  return { name, ready: Board.isReady(board), cells: grid, ships };
}

function copy(cells: readonly Coordinate[]): Coordinate[] {
  return cells.map(({ row, column }) => ({ row, column }));
}
