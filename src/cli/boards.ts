import type { Coordinate } from '../domain/coordinate.js';
import { opponentOf, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import type { ShipView } from '../domain/view.js';
import { lastShotAt, marksOf, watersOf, type Mark } from '../hotSeat/marks.js';
import type { PlacingScreen, Screen } from '../hotSeat/screen.js';
import type { Canvas } from './canvas.js';
import { drawGrid, drawLegend, windowOf } from './grid.js';
import { beside, flow, widthOf, wrap } from './text.js';

/** Where the player has asked to look, when the canvas cannot show everything. */
export type Gaze = { readonly focus?: Coordinate; readonly isOnOtherGrid?: boolean };

const GAPS = [6, 2];
const NARROWEST_PANEL = 30;
/** The lines under the grids: the legend, the news, a message and the prompt. */
const FOOTER_LINES = 7;

/** Both grids with their fleets: side by side where they fit, else stacked, else one at a time. */
export function drawBoards(screen: Screen, canvas: Canvas, gaze: Gaze = {}): string[] {
  const { view, shots, player, kind } = screen;
  const marks = perPlayer((owner) => marksOf(view.rules, view.players[owner]));
  const isBattle = kind === 'aiming' || kind === 'computerAiming';
  const main = isBattle ? opponentOf(player) : player;
  const watched = gaze.isOnOtherGrid ? opponentOf(main) : main;

  const panel = (owner: PlayerId, list: typeof listShips): string[] => {
    const { name, ships } = view.players[owner];
    const last = lastShotAt(shots, owner);
    const grid = drawGrid(marks[owner], canvas, last, owner === watched ? gaze.focus : last);
    const width = Math.max(widthOf(grid[0]), Math.min(NARROWEST_PANEL, canvas.columns));
    const isTarget = isBattle && owner === main;
    const heading = wrap(`${name}'s waters${isTarget ? ' (target)' : ''}`, width);
    return [
      ...heading.map((line) => canvas.paint(isTarget ? ['bold', 'yellow'] : 'bold', line)),
      ...grid,
      ...list(
        'Afloat:',
        ships.filter(({ status }) => status === 'afloat'),
        width,
      ),
      ...list(
        'Sunk:',
        ships.filter(({ status }) => status === 'sunk'),
        width,
      ),
    ];
  };
  const key = drawKey([marks.p1, marks.p2], canvas);
  for (const list of [listShips, listLengths]) {
    const [left, right] = PLAYERS.map((owner) => panel(owner, list));
    const wide = GAPS.map((gap) => beside(left, right, gap)).find((lines) =>
      lines.every((line) => widthOf(line) <= canvas.columns),
    );
    const both = wide ?? [...left, '', ...right];
    if (both.length + FOOTER_LINES <= canvas.rows) return [...both, '', ...key];
  }

  const hint = `Type "other" to see ${view.players[opponentOf(watched)].name}'s waters.`;
  return [...panel(watched, listLengths), ...wrap(hint, canvas.columns), ...key];
}

/** The fleet that a player is arranging. */
export function drawDraft(
  { view, player, draft }: PlacingScreen,
  canvas: Canvas,
  { focus }: Gaze,
): string[] {
  const waters = watersOf(draft);
  const marks = marksOf(view.rules, waters);
  return [
    canvas.paint('bold', `${view.players[player].name}'s fleet`),
    ...drawGrid(marks, canvas, undefined, focus),
    ...listShips(
      'To place:',
      waters.ships.filter(({ cells }) => !cells),
      canvas.columns,
    ),
    '',
    ...drawKey([marks], canvas),
  ];
}

function drawKey(grids: Mark[][][], canvas: Canvas): string[] {
  const [rows, columns] = windowOf(grids[0], canvas);
  const isCropped = rows < grids[0].length || columns < grids[0][0].length;
  const hint = 'Part of the board is shown; "look" and a cell moves there.';
  return [...drawLegend(grids, canvas), ...(isCropped ? wrap(hint, canvas.columns) : [])];
}

/** Lists ships with their lengths, folding "Cruiser 1" and "Cruiser 2" into "2 × Cruiser". */
function listShips(label: string, ships: readonly ShipView[], width: number): string[] {
  const classes = new Map<string, ShipView[]>();
  for (const ship of ships) {
    const kind = `${ship.name.replace(/ \d+$/, '')} (${ship.length})`;
    classes.set(kind, [...(classes.get(kind) ?? []), ship]);
  }
  const entries = [...classes].map(([kind, [first, ...others]], index) => {
    const entry =
      others.length > 0 ? `${others.length + 1} × ${kind}` : `${first.name} (${first.length})`;
    return index < classes.size - 1 ? `${entry},` : entry;
  });
  return flow([label, ...(entries.length > 0 ? entries : ['none'])], width);
}

/** The shorter list for a window with few lines. */
function listLengths(label: string, ships: readonly ShipView[], width: number): string[] {
  return wrap(`${label} ${ships.map(({ length }) => length).join(' ') || 'none'}`, width);
}
