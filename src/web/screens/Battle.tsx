import { useEffect, useRef, useState, type JSX } from 'react';
import { Coordinate } from '../../domain/coordinate.js';
import { opponentOf, PLAYERS, type PlayerId } from '../../domain/player.js';
import { describeShot, latestShots } from '../../hotSeat/commentary.js';
import { lastShotAt } from '../../hotSeat/marks.js';
import type { Screen } from '../../hotSeat/screen.js';
import type { Means } from '../board/Grid.js';
import { Side } from '../board/Side.js';
import { Heading } from '../Heading.js';
import type { Controls } from '../statechart/journal.js';

/** Something that holds only until the screen changes. */
type Passing = { on: Screen; aim?: Coordinate; refusal?: string };

/** Time to see a shot land before a small screen scrolls to the other grid. */
const LINGER_MS = 800;
const NEWS_ITEMS = 2;

/** Both grids, of which the player to move fires at the other's. */
export function Battle({ screen, controls }: { screen: Screen; controls: Controls }): JSX.Element {
  const { view, shots, player, kind } = screen;
  const [passing, setPassing] = useState<Passing>();
  const { aim, refusal } =
    passing?.on === screen ? passing : { aim: undefined, refusal: undefined };
  const targetSide = useRef<HTMLElement>(null);
  const lastMeans = useRef<Means>('mouse');

  useEffect(() => {
    const side = targetSide.current;
    // A person playing alone stays with the grid that they fire at.
    if (kind === 'computerAiming') return undefined;
    if (lastMeans.current === 'keyboard') {
      side?.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
      return undefined;
    }
    const show = (): void => side?.querySelector('.board')?.scrollIntoView({ block: 'nearest' });
    const timer = setTimeout(show, LINGER_MS);
    return () => clearTimeout(timer);
  }, [player, kind]);

  const advice = `Fire into ${view.players[opponentOf(player)].name}'s waters.`;
  const choose = (owner: PlayerId, target: Coordinate, means: Means): void => {
    if (kind === 'computerAiming') return;
    lastMeans.current = means;
    const shot = { type: 'FIRE', player: opponentOf(owner), target } as const;
    // A finger is imprecise, so its first tap only aims.
    const isAimed = aim?.row === target.row && aim.column === target.column;
    if (means === 'touch' && !isAimed && controls.check(shot).ok) {
      setPassing({ on: screen, aim: target });
    } else {
      const result = controls.send(shot);
      if (result.ok) return;
      const { code, message } = result.error;
      setPassing({
        on: screen,
        refusal: code === 'not-your-turn' ? `${message} ${advice}` : message,
      });
    }
  };

  const { name } = view.players[player];
  const news = latestShots(screen).slice(-NEWS_ITEMS);
  return (
    <div className={screen.hasComputer ? 'battle solo' : 'battle'}>
      <div className={`status ${player}`} role="status">
        <Heading>{kind === 'computerAiming' ? `${name} is aiming…` : `${name}'s turn`}</Heading>
        <p className={refusal ? 'refusal' : undefined}>
          {refusal ??
            (news.length === 0
              ? advice
              : news.map((shot, index) => (
                  <span key={index} className={`news ${shot.outcome}`}>
                    {describeShot(view, shot)}{' '}
                  </span>
                )))}
        </p>
      </div>

      <div className="sides">
        {PLAYERS.map((owner) => (
          <Side
            key={owner}
            ref={owner === player ? undefined : targetSide}
            owner={owner}
            rules={view.rules}
            player={view.players[owner]}
            last={lastShotAt(shots, owner)}
            aim={owner === player ? undefined : aim}
            isTarget={owner !== player}
            onChoose={(at, means) => choose(owner, at, means)}
            action={
              controls.check({ type: 'PEEK', player: owner }).ok && (
                <button
                  aria-label={`View fleet of ${view.players[owner].name}`}
                  onClick={() => controls.send({ type: 'PEEK', player: owner })}
                >
                  View fleet
                </button>
              )
            }
          />
        ))}
      </div>

      {aim && (
        <button className="primary fire" onClick={() => choose(opponentOf(player), aim, 'touch')}>
          Fire at {Coordinate.format(aim)}
        </button>
      )}
    </div>
  );
}
