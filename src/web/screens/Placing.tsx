import { useEffect, useEffectEvent, useMemo, useState, type JSX } from 'react';
import { formatCell, type Coordinate } from '../../domain/coordinate.js';
import { graspAt, nextShip, type Grasp } from '../../domain/draft.js';
import { previewOf, watersOf } from '../../table/marks.js';
import { counted, TOUCHING_WORDS } from '../../table/words.js';
import type { PlacingScreen } from '../../table/screen.js';
import { Grid, Overlay } from '../board/Grid.js';
import { ShipArt } from '../board/ShipArt.js';
import { Heading, Play, useSession } from '../controls.js';
import { useDrag } from './useDrag.js';

/** A longer list has to scroll under a finger, so its ships are tapped instead. */
const MOST_SHIPS_TO_DRAG = 10;

/** One player arranges their fleet by click, drag or keyboard. */
export function Placing({ screen }: { screen: PlacingScreen }): JSX.Element {
  const { draft, player, view, isComplete } = screen;
  const { board, hand, orientation } = draft;
  const { name } = view.players[player];
  const { play } = useSession();
  const waters = useMemo(() => watersOf(draft), [draft]);
  const [pointer, point] = useState<Coordinate>();

  const press = useDrag<Grasp>({
    onStart: (grasp) => play({ type: 'PLACING.DRAG', grasp }),
    onMove: point,
    onDrop(at) {
      play(at ? { type: 'PLACING.DROP', at } : { type: 'PLACING.CANCEL' });
      point(undefined);
    },
  });
  const onKey = useEffectEvent(({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
    if (ctrlKey || metaKey || altKey || document.querySelector(':modal')) return;
    if (key.toLowerCase() === 'r') play({ type: 'PLACING.ROTATE' });
    if (key === 'Escape') play({ type: 'PLACING.CANCEL' });
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);

  // A ship in hand stays in sight, where it lay, while the pointer goes to the Rotate button.
  const ship = nextShip(draft);
  const at = pointer ?? (hand ? ship?.cells?.[hand.grip] : undefined);
  const preview = at && (hand ?? !graspAt(draft, at)) ? previewOf(draft, at) : undefined;
  const refusal = preview ? preview.refusal : screen.refusal?.message;
  const latest = draft.latest === null ? undefined : board.fleet.ships[draft.latest];
  const advice = ship
    ? `${ship.name}: length ${ship.length}, ${orientation}. Choose a cell or drag it; ${TOUCHING_WORDS[view.rules.touching]}.`
    : 'Your fleet is complete. Move any ship, or press Ready.';

  return (
    <>
      <div className={`status ${player}`}>
        <Heading>{name}, place your fleet</Heading>
        <p role="status" className={refusal ? 'refusal' : undefined}>
          {latest?.cells && (
            <span className="spoken">
              {latest.name} placed at {formatCell(view.rules, latest.cells[0])}.{' '}
            </span>
          )}
          {refusal ?? advice}
        </p>
      </div>

      <div className="side large slipway">
        <Grid
          label={`${name}'s waters`}
          rules={view.rules}
          waters={waters}
          reveal={latest?.cells?.[0]}
          onChoose={(cell) => {
            point(cell);
            play({ type: 'PLACING.CHOOSE', at: cell });
          }}
          onPoint={point}
          onPress={(cell, event) => {
            const grasp = graspAt(draft, cell);
            if (grasp) press(grasp, event);
          }}
        >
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

      <ul
        className={board.fleet.ships.length > MOST_SHIPS_TO_DRAG ? 'dock' : 'dock draggable'}
        aria-label="Your ships"
      >
        {board.fleet.ships.map((each, index) => (
          <li key={each.name}>
            <Play
              className={each.cells ? 'placed' : undefined}
              aria-pressed={each === ship}
              input={{ type: 'PLACING.TAKE', grasp: { ship: index, grip: 0 } }}
              onPointerDown={(event) => press({ ship: index, grip: 0 }, event)}
            >
              <ShipArt ship={each} />
              <span className="name">{each.name}</span>{' '}
              <small>{each.cells ? 'placed' : counted(each.length, 'cell')}</small>
            </Play>
          </li>
        ))}
      </ul>

      <div className="actions tools">
        <Play aria-keyshortcuts="R" isOff={!ship} input={{ type: 'PLACING.ROTATE' }}>
          Rotate
        </Play>
        <Play input={{ type: 'PLACING.UNDO' }}>Undo</Play>
        <Play input={{ type: 'PLACING.RANDOM' }}>Random</Play>
        <Play input={{ type: 'PLACING.CLEAR' }}>Clear</Play>
        <Play className="primary" isOff={!isComplete} input={{ type: 'PLACING.READY' }}>
          Ready
        </Play>
        <p className="tip">
          <kbd>R</kbd> rotates, and <kbd>Esc</kbd> puts a ship back.
        </p>
      </div>
    </>
  );
}
