import { useRef, useState, type JSX } from 'react';
import { formatCell, type Coordinate } from '../../domain/coordinate.js';
import { soleViewer } from '../../referee/seats.js';
import { DOUBLE_TAP_MS } from '../../session/session.chart.js';
import { graspAt, nextShip, type Grasp } from '../../table/draft.js';
import { previewOf } from '../../table/marks.js';
import type { PlacingScreen } from '../../table/screen.js';
import { counted, describeWait, TOUCHING_WORDS } from '../../table/words.js';
import { Grid, Overlay } from '../board/Grid.js';
import { ShipArt } from '../board/ShipArt.js';
import { Heading, Play, useKeys, useSession } from '../ui/controls.js';
import { showMore } from '../ui/more.js';
import { withNamesApart, Words } from '../ui/Words.js';
import { useDrag } from './useDrag.js';

/** A longer list has to scroll under a finger, so its ships are tapped instead. */
const MOST_SHIPS_TO_DRAG = 10;

/** One player arranges their fleet by click, drag or keyboard. */
export function Placing({ screen }: { screen: PlacingScreen }): JSX.Element {
  const { draft, player, view, isComplete } = screen;
  const { board, hand, orientation } = draft;
  const { name } = view.players[player];
  const { play } = useSession();
  const waters = view.players[player];
  const [pointer, point] = useState<Coordinate>();

  // Safari does not count taps, so the second of a double tap is known by its time.
  const lastTap = useRef(-Infinity);
  const choose = (at: Coordinate, isPrecise: boolean): void => {
    const isAgain = !isPrecise && performance.now() - lastTap.current < DOUBLE_TAP_MS;
    lastTap.current = performance.now();
    if (isAgain && graspAt(draft, at)?.ship === (hand?.ship ?? draft.latest)) return;
    play({ type: 'PLACING.CHOOSE', at });
  };
  const press = useDrag<Grasp>({
    onStart: (grasp) => play({ type: 'PLACING.DRAG', grasp }),
    onMove: point,
    onDrop(at) {
      play(at ? { type: 'PLACING.DROP', at } : { type: 'PLACING.CANCEL' });
      point(undefined);
    },
  });
  useKeys(({ key, code }) => {
    // A keyboard without Latin letters has the key in the same place.
    const isR = /^[a-z]$/i.test(key) ? key.toLowerCase() === 'r' : code === 'KeyR';
    if (isR) play({ type: 'PLACING.ROTATE' });
    if (key === 'Escape') play({ type: 'PLACING.CANCEL' });
  });

  // Only the draft's ships are drawn as ships. A preview needs a pointer, and goes when that does.
  const ship = nextShip(draft);
  const preview =
    pointer && (hand ?? !graspAt(draft, pointer)) ? previewOf(draft, pointer) : undefined;
  const refusal = describeWait(screen) ?? preview?.refusal ?? screen.refusal?.message;
  const latest = draft.latest === null ? undefined : board.fleet.ships[draft.latest];
  const placed =
    latest?.cells && `${latest.name} placed at ${formatCell(view.rules, latest.cells[0])}. `;
  let advice = 'Your fleet is complete. Move any ship, or press Ready.';
  if (ship?.cells)
    advice = `${ship.name} in hand: press Rotate to turn it, or choose a cell to move it.`;
  else if (ship) {
    advice = `${ship.name}: length ${ship.length}, ${orientation}. Choose a cell or drag it; ${TOUCHING_WORDS[view.rules.touching]}.`;
  }

  return (
    <>
      <div className={`status ${player}`}>
        <Heading>
          {soleViewer(screen.seats)
            ? 'Place your fleet'
            : `${withNamesApart(screen).view.players[player].name}, place your fleet`}
        </Heading>
        <p role="status" className={refusal ? 'refusal' : undefined}>
          <span className="spoken">
            <Words>{placed}</Words>
          </span>
          <Words>{refusal ?? advice}</Words>
        </p>
      </div>

      <div className="side large slipway">
        <Grid
          label={`${name}'s waters`}
          rules={view.rules}
          waters={waters}
          reveal={latest?.cells?.[0]}
          onChoose={choose}
          onPoint={point}
          onPress={(cell, event) => {
            const grasp = graspAt(draft, cell);
            if (grasp) press(grasp, event);
          }}
        >
          {ship?.cells && <Overlay className="held" cells={ship.cells} />}
          {preview && (
            <Overlay
              className={`preview ${preview.refusal ? 'refused' : ''}`}
              cells={preview.cells}
            >
              <ShipArt ship={preview.ship} orientation={orientation} />
            </Overlay>
          )}
        </Grid>
      </div>

      <div
        ref={showMore}
        className={board.fleet.ships.length > MOST_SHIPS_TO_DRAG ? 'dock more' : 'dock draggable'}
      >
        <ul aria-label="Your ships">
          {board.fleet.ships.map((each, index) => (
            <li key={each.name}>
              <Play
                className={each.cells ? 'placed' : undefined}
                aria-pressed={each === ship}
                input={{ type: 'PLACING.TAKE', grasp: { ship: index, grip: 0 } }}
                onPointerDown={(event) => press({ ship: index, grip: 0 }, event)}
              >
                <span className="art">
                  {each === ship ? (
                    <ShipArt key={orientation} ship={each} orientation={orientation} />
                  ) : (
                    <ShipArt ship={each} />
                  )}
                </span>
                <span className="name">{each.name}</span>{' '}
                <small>
                  <Words>{each.cells ? 'placed' : counted(each.length, 'cell')}</Words>
                </small>
              </Play>
            </li>
          ))}
        </ul>
      </div>

      <div className="actions tools">
        <Play aria-keyshortcuts="R" isOff={!ship} input={{ type: 'PLACING.ROTATE' }}>
          Rotate
        </Play>
        <Play input={{ type: 'PLACING.UNDO' }}>Undo</Play>
        <Play input={{ type: 'PLACING.CLEAR' }}>Clear</Play>
        <Play
          className={isComplete ? 'random' : 'random suggested'}
          input={{ type: 'PLACING.RANDOM' }}
        >
          Random
        </Play>
        <Play
          className="primary"
          isOff={!isComplete || screen.isBusy}
          input={{ type: 'PLACING.READY' }}
        >
          <Words>{screen.isBusy ? 'Sending…' : 'Ready'}</Words>
        </Play>
        <p className="tip">
          <kbd>R</kbd> rotates, and <kbd>Esc</kbd> puts a ship back.
        </p>
      </div>
    </>
  );
}
