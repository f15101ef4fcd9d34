import { useState, type JSX, type ReactNode } from 'react';
import type { Coordinate } from '../../domain/coordinate.js';
import type { PlayerId } from '../../domain/player.js';
import type { Rules } from '../../domain/rules.js';
import type { Shot } from '../../domain/shot.js';
import type { PlayerView } from '../../domain/view.js';
import { soleViewer } from '../../referee/seats.js';
import { lastTurnAt } from '../../table/marks.js';
import type { Screen } from '../../table/screen.js';
import { counted } from '../../table/words.js';
import { Words } from '../ui/Words.js';
import { Grid, Overlay } from './Grid.js';
import { ShipArt } from './ShipArt.js';

/** What a grid is called, in full and where there is little room. */
type Title = readonly [full: string, short: string];

type Props = {
  owner: PlayerId;
  rules: Rules;
  player: PlayerView;
  title: Title;
  shots: readonly Shot[];
  isLarge: boolean;
  /** Between two people at one device, Tab passes over the grid that is not fired at. */
  isTabStop?: boolean;
  /** The cell that is aimed at, or those of a volley. */
  aimed?: readonly Coordinate[];
  /** Whether it is known which of these ships have sunk. */
  isTold?: boolean;
  isTarget?: boolean;
  onChoose?: (at: Coordinate, isPrecise: boolean) => void;
  /** Something to lay over the grid. */
  children?: ReactNode;
};

/** More ships than this are counted, since their pictures would be specks. */
const MOST_SHIPS_TO_DRAW = 12;

/** What a player's waters are called, to the people at this device. */
export function titleOfSide({ view, seats }: Screen, owner: PlayerId): Title {
  const { name } = view.players[owner];
  return owner === soleViewer(seats) ? ['Your waters', 'Your waters'] : [`${name}'s waters`, name];
}

/** One player's waters in battle: the grid, the last shot into it, and how the fleet stands. */
export function Side({
  owner,
  rules,
  player,
  title,
  shots,
  isLarge,
  isTabStop,
  aimed = [],
  isTold = true,
  isTarget,
  onChoose,
  children,
}: Props): JSX.Element {
  const [pointed, point] = useState<Coordinate>();
  const lastTurn = lastTurnAt(shots, owner);
  const sinking = lastTurn.findLast(({ outcome }) => outcome === 'sunk');
  const wreck = player.ships.find((ship) => ship.name === sinking?.ship);
  const isOpen = isTarget && pointed && player.cells[pointed.row][pointed.column] === 'unfired';
  const afloat = player.ships.filter(({ status }) => status === 'afloat');
  const isCounted = player.ships.length > MOST_SHIPS_TO_DRAW;
  const label = `${player.name}'s waters`;
  return (
    <section className={`side ${owner} ${isLarge ? 'large' : 'small'} ${isTarget ? 'target' : ''}`}>
      <header>
        <h3>
          {title.map((text, index) => (
            <Words key={index}>{text}</Words>
          ))}
        </h3>
        {isCounted && (
          <small>
            <Words>{counted(afloat.length, 'ship') + (isTold ? ' afloat' : '')}</Words>
          </small>
        )}
        <ul className={isCounted ? 'spoken' : 'fleet'} aria-label={`${player.name}'s fleet`}>
          {player.ships.map((ship) => {
            const hits =
              ship.status === 'afloat' && ship.hits ? `, ${counted(ship.hits.length, 'hit')}` : '';
            const words = `${ship.name}, ${ship.length} · ${isTold ? ship.status : 'afloat or sunk'}${hits}`;
            return (
              <li
                key={ship.name}
                className={hits ? 'damaged' : ship.status}
                title={words}
                style={{ flexGrow: ship.length, maxWidth: `${ship.length * 1.1}em` }}
              >
                <ShipArt ship={ship} />
                <span className="spoken">
                  <Words>{words}</Words>
                </span>
              </li>
            );
          })}
        </ul>
      </header>
      <Grid
        label={label}
        rules={rules}
        waters={player}
        selected={aimed}
        reveal={lastTurn.at(-1)?.at}
        scrollKey={isLarge ? owner : undefined}
        isTabStop={isTabStop}
        onChoose={onChoose}
        onPoint={point}
      >
        {isOpen && <Overlay className="pointed" cells={[pointed]} />}
        {wreck?.cells && <Overlay key={wreck.name} className="wreck" cells={wreck.cells} />}
        {lastTurn.map(({ at, outcome }) => (
          <Overlay key={`${at.row} ${at.column}`} className={`last-shot ${outcome}`} cells={[at]} />
        ))}
        {aimed.map((at) => (
          <Overlay key={`aim ${at.row} ${at.column}`} className="aim" cells={[at]} />
        ))}
      </Grid>
      {children}
    </section>
  );
}
