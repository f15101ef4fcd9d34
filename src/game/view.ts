import type { MatchSnapshot } from '../../machines/match.js';
import { shipId } from '../../machines/matchContext.js';
import { Board, cellGrid, type Cell } from '../domain/board.js';
import type { Coordinate } from '../domain/coordinate.js';
import { perPlayer, type PlayerId } from '../domain/player.js';
import type { Rules } from '../domain/rules.js';
import type { Shot } from '../domain/shot.js';
import type { Names } from './names.js';
import { phaseOf, turnOf, winnerOf, type Phase } from './standing.js';

/** A ship as a viewer knows it; `cells` is `null` while it is hidden or not yet placed. */
export type ShipView = {
  name: string;
  length: number;
  status: 'afloat' | 'sunk';
  cells: Coordinate[] | null;
};

/** One player's own grid, by row and column, and their ships in fleet order. */
export type PlayerView = { name: string; ready: boolean; cells: Cell[][]; ships: ShipView[] };

/** All that one viewer may know of a match, as plain JSON. */
export type View = {
  viewer: PlayerId | null;
  rules: Rules;
  phase: Phase;
  turn: PlayerId | null;
  winner: PlayerId | null;
  lastShot: Shot | null;
  players: Record<PlayerId, PlayerView>;
};

/** Builds a view from nothing but what the viewer may see; it shares no mutable data. */
export function viewOf(snapshot: MatchSnapshot, names: Names, viewer: PlayerId | null): View {
  const { rules, boards, lastShot } = snapshot.context;
  const phase = phaseOf(snapshot);

  const shipsOf = (owner: PlayerId): ShipView[] =>
    boards[owner].fleet.ships.map(({ name, length, cells }, index) => {
      const status = statusOf(snapshot, shipId(owner, index));
      const isVisible = owner === viewer || status === 'sunk' || phase === 'won';
      return {
        name,
        length,
        status,
        cells: isVisible && cells ? cells.map((at) => ({ ...at })) : null,
      };
    });

  return {
    viewer,
    rules,
    phase,
    turn: turnOf(snapshot),
    winner: winnerOf(snapshot),
    lastShot,
    players: perPlayer((owner) => ({
      name: names[owner],
      ready: Board.isReady(boards[owner]),
      cells: cellGrid(boards[owner]),
      ships: shipsOf(owner),
    })),
  };
}

function statusOf({ children }: MatchSnapshot, id: string): ShipView['status'] {
  return children[id]?.getSnapshot().value === 'sunk' ? 'sunk' : 'afloat';
}
