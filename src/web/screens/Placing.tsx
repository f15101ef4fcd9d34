import { useEffect, useEffectEvent, useMemo, type JSX } from 'react';
import { counted, TOUCHING_WORDS } from '../../hotSeat/commentary.js';
import { latestShipAt, watersOf } from '../../hotSeat/marks.js';
import type { PlacingScreen } from '../../hotSeat/screen.js';
import { Grid } from '../board/Grid.js';
import { Overlay } from '../board/Overlay.js';
import { ShipArt } from '../board/ShipArt.js';
import { Heading } from '../Heading.js';
import type { Controls } from '../statechart/journal.js';
import { useHand } from './useHand.js';

/** One player arranges their fleet by click, drag or keyboard. */
export function Placing({
  screen,
  controls,
}: {
  screen: PlacingScreen;
  controls: Controls;
}): JSX.Element {
  const { draft, player, view } = screen;
  const { name } = view.players[player];
  const waters = useMemo(() => watersOf(draft), [draft]);
  const hand = useHand(draft, controls);
  const { ship, orientation, preview, news } = hand;

  const onKey = useEffectEvent(({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
    if (ctrlKey || metaKey || altKey || document.querySelector(':modal')) return;
    if (key.toLowerCase() === 'r') hand.rotate();
    if (key === 'Escape') hand.putBack();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);

  const refusal = preview ? preview.refusal : news?.isRefusal && news.text;
  const advice = ship
    ? `${ship.name}: length ${ship.length}, ${orientation}.`
    : 'Your fleet is complete. Move any ship, or press Ready.';

  return (
    <div className={`placing ${player}`}>
      <div className="status">
        <Heading>{name}, place your fleet</Heading>
        <p role="status" className={refusal ? 'refusal' : undefined}>
          {news && !news.isRefusal && <span className="spoken">{news.text} </span>}
          {refusal || advice}
        </p>
      </div>

      <div className="card slipway">
        <Grid
          label={`${name}'s waters`}
          rules={draft.rules}
          waters={waters}
          reveal={latestShipAt(draft)}
          onChoose={hand.choose}
          onPoint={hand.point}
          onPress={hand.pressCell}
        >
          {ship && preview && (
            <Overlay
              className={`preview ${preview.refusal ? 'refused' : ''}`}
              at={preview.from}
              length={ship.length}
              orientation={orientation}
            >
              <ShipArt ship={ship} orientation={orientation} />
            </Overlay>
          )}
        </Grid>
      </div>

      <div className="card dock">
        <div className="tools">
          <button aria-keyshortcuts="R" disabled={!ship} onClick={hand.rotate}>
            Rotate
          </button>
          <button onClick={() => hand.arrange({ type: 'RANDOMISE' }, 'Ships placed at random.')}>
            Random
          </button>
          <button onClick={() => hand.arrange({ type: 'CLEAR' }, 'Board cleared.')}>Clear</button>
          <button
            className="primary"
            disabled={!controls.check({ type: 'READY' }).ok}
            onClick={() => controls.send({ type: 'READY' })}
          >
            Ready
          </button>
        </div>
        <ul aria-label="Your ships">
          {draft.fleet.ships.map((each) => (
            <li key={each.name}>
              <button
                className={each.cells ? 'placed' : undefined}
                aria-pressed={each.name === ship?.name}
                onClick={() => hand.take(each)}
                onPointerDown={(event) => hand.pressShip(each, event)}
              >
                <ShipArt ship={each} />
                <span className="name">{each.name}</span>
                <small>{each.cells ? 'placed' : counted(each.length, 'cell')}</small>
              </button>
            </li>
          ))}
        </ul>
        <p className="tip">
          Choose a cell or drag a ship; {TOUCHING_WORDS[draft.rules.touching]}. Choose a placed ship
          to move it.
          <span className="keys">
            {' '}
            <kbd>R</kbd> rotates, and <kbd>Esc</kbd> puts a ship back.
          </span>
        </p>
      </div>
    </div>
  );
}
