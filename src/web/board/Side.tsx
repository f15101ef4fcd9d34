import { useState, type JSX, type ReactNode, type Ref } from 'react';
import { Coordinate } from '../../domain/coordinate.js';
import type { PlayerId } from '../../domain/player.js';
import type { Rules } from '../../domain/rules.js';
import type { PlayerView } from '../../domain/view.js';
import { Grid, type Means } from './Grid.js';
import { Overlay } from './Overlay.js';
import { ShipArt } from './ShipArt.js';

type Props = {
  owner: PlayerId;
  rules: Rules;
  player: PlayerView;
  last: Coordinate | undefined;
  aim?: Coordinate;
  isTarget?: boolean;
  action?: ReactNode;
  onChoose?: (at: Coordinate, means: Means) => void;
  ref?: Ref<HTMLElement>;
};

/** One player's waters in battle: the grid, the last shot into it, and how the fleet stands. */
export function Side({
  owner,
  rules,
  player,
  last,
  aim,
  isTarget,
  action,
  onChoose,
  ref,
}: Props): JSX.Element {
  const [pointed, point] = useState<Coordinate>();
  const isOpen = isTarget && pointed && player.cells[pointed.row][pointed.column] === 'unfired';
  const label = `${player.name}'s waters`;
  return (
    <section ref={ref} className={`card side ${owner} ${isTarget ? 'target' : ''}`}>
      <header>
        <h3>{label}</h3>
        {isTarget && <span className="badge">Target</span>}
        {action}
      </header>
      <Grid
        label={label}
        rules={rules}
        waters={player}
        reveal={last}
        onChoose={onChoose}
        onPoint={point}
      >
        {isOpen && <Overlay className="pointed" at={pointed} />}
        {last && (
          <Overlay
            key={Coordinate.format(last)}
            className={`last-shot ${player.cells[last.row][last.column]}`}
            at={last}
          />
        )}
        {aim && <Overlay className="aim" at={aim} />}
      </Grid>
      <ul className="fleet" aria-label={`${player.name}'s fleet`}>
        {player.ships.map((ship) => (
          <li key={ship.name} className={ship.status}>
            <ShipArt ship={ship} />
            <span className="name">{ship.name}</span>
            <small>
              {ship.length} · {ship.status}
            </small>
          </li>
        ))}
      </ul>
    </section>
  );
}
