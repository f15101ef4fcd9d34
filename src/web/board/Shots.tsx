import type { JSX } from 'react';
import { formatCell } from '../../domain/coordinate.js';
import { isSameCell } from '../../domain/geometry.js';
import type { Rules } from '../../domain/rules.js';
import type { Shot } from '../../domain/shot.js';
import type { ShipView } from '../../domain/view.js';
import { capitalised, resultOf } from '../../table/words.js';
import { Words } from '../ui/Words.js';

/** What a shot did, called out over the half of the grid that it did not strike. The status says it too. */
export function Callout({ rules, shot }: { rules: Rules; shot: Shot }): JSX.Element {
  const isLow = 2 * shot.at.row < rules.rows;
  return (
    <div className={`callout ${shot.outcome} ${isLow ? 'low' : ''}`} aria-hidden>
      <span>{capitalised(resultOf(shot)) + (shot.outcome === 'miss' ? '' : '!')}</span>
    </div>
  );
}

type AlarmProps = { ships: readonly ShipView[]; shots: readonly Shot[] };

/** The worst that a turn has done to the player's own fleet, told over the large grid, since theirs is small. */
export function Alarm({ ships, shots }: AlarmProps): JSX.Element | null {
  const struck = shots.flatMap(({ at }) =>
    ships.filter(({ cells }) => cells?.some((cell) => isSameCell(cell, at))),
  );
  const ship = struck.findLast(({ status }) => status === 'sunk') ?? struck.at(-1);
  if (!ship) return null;
  const fate = ship.status === 'sunk' ? 'sunk' : 'hit';
  return (
    <div key={struck.length} className={`callout alarm ${fate}`} aria-hidden>
      <span>{`Your ${ship.name} is ${fate}!`}</span>
    </div>
  );
}

type IncomingProps = { rules: Rules; shooter: string; shots: readonly Shot[] };

/** The other player's last turn, shot by shot, since the grid that it struck is the small one. */
export function Incoming({ rules, shooter, shots }: IncomingProps): JSX.Element {
  return (
    <div className="incoming">
      <div>
        <p>
          <Words>{`${shooter} fired at`}</Words>
        </p>
        <ol>
          {shots.map((shot) => (
            <li key={formatCell(rules, shot.at)} className={shot.outcome}>
              <b translate="no">{formatCell(rules, shot.at)}</b> <span>{resultOf(shot)}</span>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
