import type { Coordinate } from '../domain/coordinate.js';
import { opponentOf, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import { tellsSinkings, type ShipView } from '../domain/view.js';
import { lastTurnAt, previewOf } from '../table/marks.js';
import type { PlacingScreen, Screen } from '../table/screen.js';
import { counted } from '../table/words.js';
import { columnsThatFit, drawGrid, drawLegend, type Grid } from './grid.js';
import { beside, flow, heightOf, widthOf, wrap, type Canvas, type Style } from './text.js';

/** The cursor, and where the player has asked to look when the canvas cannot show everything. */
export type Pointer = { readonly at?: Coordinate; readonly isOnOtherGrid?: boolean };

/** Lists some ships under a label. */
type Lister = (label: string, ships: readonly ShipView[], width: number) => string[];

/** One player's grid and lists, below their name. */
type Panel = { readonly heading: string[]; readonly body: string[] };

/** How much is drawn besides the grids. */
type Detail = { readonly list?: Lister; readonly hasLegend?: boolean };

const GAPS = [6, 2];
const NARROWEST_PANEL = 30;
const FEWEST_ROWS_WITH_LISTS = 10;

/** From the most to the least that a window may have room for. */
const DETAILS: readonly Detail[] = [
  { list: listShips, hasLegend: true },
  { list: listLengths, hasLegend: true },
  { list: listCount },
  {},
];

/** Both grids with their fleets: side by side where they fit, else stacked, else one at a time. */
export function drawBoards(
  screen: Pick<Screen, 'view' | 'shots' | 'player' | 'target'> &
    Partial<Pick<Screen, 'kind' | 'marked'>>,
  canvas: Canvas,
  { at, isOnOtherGrid }: Pointer = {},
): string[] {
  const { view, shots, player, target, kind, marked } = screen;
  const main = target ?? player;
  const watched = isOnOtherGrid ? opponentOf(main) : main;
  const grids = perPlayer((owner): Grid => ({
    rules: view.rules,
    waters: view.players[owner],
    last: lastTurnAt(shots, owner)
      .slice(canvas.rows === Infinity ? -1 : 0)
      .map(({ at }) => at),
    cursor: kind === 'aiming' && owner === target ? at : undefined,
    marked: owner === target ? marked : undefined,
    focus: owner === watched ? at : undefined,
  }));

  const panel = (owner: PlayerId, { list }: Detail, height: number): Panel => {
    const { name, ships } = view.players[owner];
    const grid = drawGrid(grids[owner], canvas, height);
    const width = Math.max(widthOf(grid[0]), Math.min(NARROWEST_PANEL, canvas.columns));
    const heading = wrap(`${name}'s waters${owner === target ? ' (target)' : ''}`, width);
    const listed = (label: string, wanted: ShipView['status']): string[] =>
      list?.(
        label,
        ships.filter(({ status }) => status === wanted),
        width,
      ) ?? [];
    const lists = tellsSinkings(view, owner)
      ? [...listed('Afloat', 'afloat'), ...listed('Sunk', 'sunk')]
      : listed('Afloat or sunk', 'afloat');
    const style: Style = owner === target ? ['bold', 'yellow'] : 'bold';
    return { heading: heading.map((line) => canvas.paint(style, line)), body: [...grid, ...lists] };
  };

  return fit([grids.p1, grids.p2], canvas, (detail, height) => {
    const panels = PLAYERS.map((owner) => panel(owner, detail, height));
    const [left, right] = panels.map(({ heading, body }) => [...heading, ...body]);
    const wide = GAPS.map((gap) => sideBySide(panels, gap)).find((lines) =>
      lines.every((line) => widthOf(line) <= canvas.columns),
    );
    const hint = `Type "other" to see ${view.players[opponentOf(watched)].name}'s waters.`;
    const alone = [...(watched === 'p1' ? left : right), ...wrap(hint, canvas.columns)];
    return wide ? [wide] : [[...left, '', ...right], alone];
  });
}

/** The fleet that a player is arranging. */
export function drawDraft(screen: PlacingScreen, canvas: Canvas, { at }: Pointer): string[] {
  const { view, player, draft, isComplete } = screen;
  const waters = view.players[player];
  const cursor = isComplete ? undefined : at;
  const preview = cursor && previewOf(draft, cursor);
  const grid = { rules: view.rules, waters, cursor, focus: at, preview };
  const waiting = waters.ships.filter(({ cells }) => !cells);
  return fit([grid], canvas, ({ list }, height) => [
    [
      canvas.paint('bold', `${view.players[player].name}'s fleet`),
      ...drawGrid(grid, canvas, height),
      ...(list?.('To place', waiting, canvas.columns) ?? []),
    ],
  ]);
}

/** The grids stay level, however many lines a name takes. */
function sideBySide(panels: readonly Panel[], gap: number): string[] {
  const tallest = Math.max(...panels.map(({ heading }) => heading.length));
  const [left, right] = panels.map(({ heading, body }) => [
    ...Array<string>(tallest - heading.length).fill(''),
    ...heading,
    ...body,
  ]);
  return beside(left, right, gap);
}

/** The fullest of the layouts that fits: first the detail goes, and only then rows of the grids. */
function fit(
  grids: readonly Grid[],
  canvas: Canvas,
  layouts: (detail: Detail, height: number) => string[][],
): string[] {
  const { rules } = grids[0];
  const legend = ['', ...drawLegend(grids, canvas)];
  const hint = wrap('Part of the board is shown; "look" and a cell moves there.', canvas.columns);
  const draw = (detail: Detail, height: number): string[][] => {
    const isCropped = height < rules.rows || columnsThatFit(rules, canvas) < rules.columns;
    const key = [...(detail.hasLegend ? legend : []), ...(isCropped && detail.list ? hint : [])];
    return layouts(detail, height).map((lines) => [...lines, ...key]);
  };

  for (const detail of DETAILS) {
    const whole = draw(detail, rules.rows).find((lines) => heightOf(lines, canvas) <= canvas.rows);
    if (whole) return whole;
  }
  const shortest = (detail: Detail, height: number): string[] => draw(detail, height).at(-1) ?? [];
  const roomWith = (detail: Detail): number => canvas.rows - heightOf(shortest(detail, 0), canvas);
  const [brief, bare] = DETAILS.slice(-2);
  const detail = roomWith(brief) >= FEWEST_ROWS_WITH_LISTS ? brief : bare;
  return shortest(detail, Math.max(1, roomWith(detail)));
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
  return flow([`${label}:`, ...(entries.length > 0 ? entries : ['none'])], width);
}

function listLengths(label: string, ships: readonly ShipView[], width: number): string[] {
  const lengths = ships.map(({ length }) => length).join(' ');
  return wrap(lengths ? `${label}, by length: ${lengths}` : `${label}: none`, width);
}

function listCount(label: string, ships: readonly ShipView[]): string[] {
  return [`${label}: ${counted(ships.length, 'ship')}`];
}
