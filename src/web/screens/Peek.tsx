import type { JSX } from 'react';
import { lastShotAt } from '../../hotSeat/marks.js';
import type { Screen } from '../../hotSeat/screen.js';
import { Side } from '../board/Side.js';
import { Heading } from '../Heading.js';
import type { Controls } from '../statechart/journal.js';

/** A player's own fleet, in the middle of the battle. */
export function Peek({ screen, controls }: { screen: Screen; controls: Controls }): JSX.Element {
  const { view, shots, player } = screen;
  return (
    <div className="peek">
      <div className={`status ${player}`}>
        <Heading>{view.players[player].name}'s fleet</Heading>
        <p>Hide it before you put the device down.</p>
      </div>
      <Side
        owner={player}
        rules={view.rules}
        player={view.players[player]}
        last={lastShotAt(shots, player)}
        action={
          <button className="primary" onClick={() => controls.send({ type: 'BACK' })}>
            Hide fleet
          </button>
        }
      />
    </div>
  );
}
