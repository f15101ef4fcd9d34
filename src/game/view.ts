import { stageOf, type MatchSnapshot } from '../../machines/match.js';
import { winnerOf } from '../../machines/matchContext.js';
import { Board, cellGrid } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import { isSunk } from '../domain/fleet.js';
import { DEFAULT_NAMES, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import type { Phase, PlayerView, ShipView, View } from '../domain/view.js';

/** What a player may see of a match; for anyone else, what both players may see. */
export function viewOf(
  snapshot: MatchSnapshot,
  viewer?: PlayerId | null,
  names?: Partial<Record<PlayerId, string>>,
): View {
  const { rules, lastShot, shotsLeft, resigned } = snapshot.context;
  const phase = phaseOf(snapshot);
  return {
    viewer: PLAYERS.find((player) => player === viewer) ?? null,
    rules,
    phase,
    turn: turnOf(snapshot),
    winner: phase === 'won' ? winnerOf(snapshot.context) : null,
    lastShot: lastShot && { ...lastShot, at: { ...lastShot.at } },
    players: perPlayer((owner) => ({
      name: names?.[owner] ?? DEFAULT_NAMES[owner],
      ...watersOf(snapshot, owner, owner === viewer || phase === 'won'),
    })),
    ...(phase === 'inProgress' && shotsLeft !== undefined && { shotsLeft }),
    ...(resigned && { resigned }),
  };
}

/** The chart's top-level state. */
export function phaseOf({ value }: MatchSnapshot): Phase {
  return typeof value === 'string' ? value : 'inProgress';
}

/** The player to fire, while the match is in progress. */
export function turnOf(snapshot: MatchSnapshot): PlayerId | null {
  const stage = stageOf(snapshot);
  return stage === 'setup' || stage === 'won' ? null : stage;
}

/** One player's side, built from nothing but what may be seen, and sharing no mutable data. */
function watersOf(
  { context }: MatchSnapshot,
  owner: PlayerId,
  showsFleet: boolean,
): Omit<PlayerView, 'name'> {
  const board = context.boards[owner];
  const grid = cellGrid(board);
  const copy = (cells: readonly Coordinate[]): Coordinate[] => cells.map((at) => ({ ...at }));

  const ships = board.fleet.ships.map(({ name, length, cells, hits }): ShipView => {
    const hasSunk = isSunk({ length, hits });
    const isNamed = board.rules.hits === 'named' && hits > 0;
    return {
      name,
      length,
      status: hasSunk ? 'sunk' : 'afloat',
      cells: cells && (showsFleet || hasSunk) ? copy(cells) : null,
      ...(cells &&
        isNamed && { hits: copy(cells.filter((at) => grid[at.row][at.column] === 'hit')) }),
    };
  });
  return { ready: Board.isReady(board), cells: grid, ships };
}
