import type { JSX } from 'react';
import { PLAYERS, type Names } from '../../domain/player.js';
import { namesApart, Words } from '../ui/Words.js';
import type { ShipReading } from './explainer/matchReadings.js';

type Props = {
  ships: readonly ShipReading[];
  names: Names;
  chosen: number;
  onChoose: (index: number) => void;
};

/** Every ship's actor with its state. Each is a button that lights the ship chart as that actor stands. */
export function Ships({ ships, names, chosen, onChoose }: Props): JSX.Element {
  return (
    <div className="ships" role="group" aria-label="Ship actors">
      {PLAYERS.map((player) => (
        <div key={player} className={player}>
          <h3>
            <Words>{namesApart(names)[player]}</Words>
          </h3>
          {ships.map(
            ({ owner, name, length, hits, value }, index) =>
              owner === player && (
                <button key={name} aria-pressed={index === chosen} onClick={() => onChoose(index)}>
                  <span className="name">{name}</span>{' '}
                  <small>
                    <Words>{`${hits ?? '?'}/${length}`}</Words>
                  </small>{' '}
                  {typeof value === 'string' ? (
                    <code key={value} className={value}>
                      {value}
                    </code>
                  ) : (
                    <i>secret</i>
                  )}
                </button>
              ),
          )}
        </div>
      ))}
    </div>
  );
}
