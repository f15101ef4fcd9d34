import type { Coordinate } from '../domain/coordinate.js';
import { opponentOf, perPlayer, PLAYERS, type PlayerId } from '../domain/player.js';
import type { ShipView } from '../game/view.js';
import { counted, describeRules, describeShot, latestShots, tally } from '../hotSeat/commentary.js';
import { lastShotAt, marksOf, watersOf, type Mark } from '../hotSeat/marks.js';
import type { PlacingScreen, Screen } from '../hotSeat/screen.js';
import type { Canvas } from './canvas.js';
import { drawGrid, drawLegend, windowOf } from './grid.js';
import { beside, flow, widthOf, wrap } from './text.js';

const GAP = 6;
const NARROWEST_PANEL = 30;
/** The lines under the grids: the legend, the news, a message and the prompt. */
const FOOTER_LINES = 7;
const NEWS_LINES = 3;

/** Draws a screen; on a board too large for the canvas, `focus` is the cell to keep in sight. */
export function drawScreen(screen: Screen, canvas: Canvas, focus?: Coordinate): string[] {
  const { view, player } = screen;
  const { name } = view.players[player];
  const say = (...sentences: string[]): string[] =>
    sentences.flatMap((text) => wrap(text, canvas.columns));
  const title = say(`${canvas.paint('bold', 'BATTLESHIP')}  ${describeRules(view.rules)}`);
  const news = say(
    ...latestShots(screen)
      .slice(canvas.rows === Infinity ? 0 : -NEWS_LINES)
      .map((shot) => describeShot(view, shot)),
  );

  switch (screen.kind) {
    case 'placing':
      return [...title, '', ...drawDraft(screen, canvas, focus)];
    case 'handOver':
      return [...title, '', ...say(`Pass the keyboard to ${name}.`), ''];
    case 'curtain':
      return [...title, '', ...say(`${view.players[opponentOf(player)].name}, look away.`), ''];
    case 'result':
      return [
        ...title,
        '',
        ...drawBoards(screen, canvas, focus),
        ...news,
        ...say(...verdict(screen, canvas)),
      ];
    default:
      return [...title, '', ...drawBoards(screen, canvas, focus), ...news];
  }
}

/** Both grids with their fleets: side by side where they fit, else stacked. */
export function drawBoards(screen: Screen, canvas: Canvas, focus?: Coordinate): string[] {
  const { view, shots, player, kind } = screen;
  const marks = perPlayer((owner) => marksOf(view.rules, view.players[owner]));
  const watched = kind === 'peeking' ? player : opponentOf(player);

  const panel = (owner: PlayerId): string[] => {
    const { name, ships } = view.players[owner];
    const last = lastShotAt(shots, owner);
    const grid = drawGrid(marks[owner], canvas, last, owner === watched ? focus : last);
    const width = Math.max(widthOf(grid[0]), Math.min(NARROWEST_PANEL, canvas.columns));
    const isTarget = owner === watched && (kind === 'aiming' || kind === 'computerAiming');
    const heading = wrap(`${name}'s waters${isTarget ? ' (target)' : ''}`, width);
    return [
      ...heading.map((line) => canvas.paint(isTarget ? ['bold', 'yellow'] : 'bold', line)),
      ...grid,
      ...listShips(
        'Afloat:',
        ships.filter(({ status }) => status === 'afloat'),
        width,
      ),
      ...listShips(
        'Sunk:',
        ships.filter(({ status }) => status === 'sunk'),
        width,
      ),
    ];
  };

  const [left, right] = PLAYERS.map(panel);
  const wide = beside(left, right, GAP);
  // A terminal that is also too short loses its top lines, so the grid that matters goes last.
  const mustSwap = watched === 'p1' && left.length + right.length + FOOTER_LINES > canvas.rows;
  const stacked = mustSwap ? [...right, '', ...left] : [...left, '', ...right];
  const fits = wide.every((line) => widthOf(line) <= canvas.columns);
  return [...(fits ? wide : stacked), '', ...drawKey([marks.p1, marks.p2], canvas)];
}

/** The winner and how each player shot. */
export function verdict({ view, shots, player }: Screen, { paint }: Canvas): string[] {
  const scores = PLAYERS.map((id) => {
    const score = tally(shots, id);
    const counts = `${counted(score.shots, 'shot')}, ${counted(score.hits, 'hit')}`;
    return `${view.players[id].name}: ${counts}, ${score.accuracy}% accuracy.`;
  });
  return [paint(['bold', 'green'], `${view.players[player].name} wins!`), ...scores];
}

function drawDraft(
  { view, player, draft }: PlacingScreen,
  canvas: Canvas,
  focus?: Coordinate,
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
