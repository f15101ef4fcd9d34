import type { Cell } from './board.js';
import { add, emptySet } from './cellSet.js';
import type { Coordinate, Target } from './coordinate.js';
import { isSameCell, margin } from './geometry.js';
import type { PlayerId } from './player.js';
import type { Result } from './result.js';
import type { Rules } from './rules.js';
import { shotsDue, type Shot } from './shot.js';
import { aimAll } from './volley.js';

/** How far a match has come. */
export type Phase = 'setup' | 'inProgress' | 'won';

/** A ship as a viewer knows it; `cells` is `null` while it is hidden or not yet placed. */
export type ShipView = {
  name: string;
  length: number;
  status: 'afloat' | 'sunk';
  cells: Coordinate[] | null;
  /** Where it has been hit, if it has and the rules name hits. */
  hits?: Coordinate[];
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
  /** The shots that remain of this turn, in a battle under the salvo or the volley rule. */
  shotsLeft?: number;
  /** The player who gave up, if one did. */
  resigned?: PlayerId;
};

/** The cells beside sunk ships, where the touching rule shows that no other ship can be. */
export function ruledOut(rules: Rules, ships: readonly ShipView[]): Coordinate[] {
  return ships.flatMap(({ status, cells }) =>
    status === 'sunk' && cells ? margin(rules, cells) : [],
  );
}

/** Whether a shot into a player's waters would be legal but certain to miss. */
export function isWasted({ rules, players }: View, owner: PlayerId, at: Coordinate): boolean {
  const { cells, ships } = players[owner];
  const isBeside = ruledOut(rules, ships).some((cell) => isSameCell(cell, at));
  return isBeside && cells[at.row][at.column] === 'unfired';
}

/** Accepts the cells of a shot or a volley into a player's waters, as the match would. */
export function aimInView(
  view: View,
  owner: PlayerId,
  targets: readonly Target[],
): Result<Coordinate[]> {
  const cells = view.players[owner].cells.flat();
  const fired = cells.reduce(
    (set, cell, index) => (cell === 'unfired' ? set : add(set, index)),
    emptySet(cells.length),
  );
  return aimAll({ rules: view.rules, fired }, targets, shotsDue(view));
}

/** Whether a view tells which of a player's ships have sunk. */
export function tellsSinkings({ rules, viewer, phase }: View, owner: PlayerId): boolean {
  return !rules.sinking || viewer === owner || phase === 'won';
}
