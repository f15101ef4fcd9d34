import { Fragment, useEffect, type JSX } from 'react';
import { formatCell } from '../../domain/coordinate.js';
import { opponentOf, PLAYERS } from '../../domain/player.js';
import { soleViewer } from '../../domain/report.js';
import { describeNews, describeScore, describeTurn, describeWaste } from '../../table/words.js';
import { describeSalvo, describeWait } from '../../table/words.js';
import type { Screen } from '../../table/screen.js';
import { Side } from '../board/Side.js';
import { Heading, Play, useSession } from '../controls.js';

/** Both grids. Someone alone at the device keeps the other's waters large; two people swap. */
export function Battle({ screen }: { screen: Screen }): JSX.Element {
  const { view, shots, seats, kind, target, aim } = screen;
  const { play } = useSession();
  const viewer = soleViewer(seats);
  const large = viewer ? opponentOf(viewer) : (target ?? 'p2');

  const returnToGrid = (): void =>
    document.querySelector<HTMLElement>('.large [tabindex="0"]')?.focus({ preventScroll: true });
  useEffect(() => {
    if (document.activeElement?.closest('[role=grid]')) returnToGrid();
  }, [large]);

  const problem = describeWait(screen) ?? describeWaste(screen) ?? screen.refusal?.message;
  const news = describeNews(screen);
  const advice = kind === 'aiming' && `Fire into ${view.players[large].name}'s waters.`;
  return (
    <>
      <div className={`status ${view.turn ?? ''}`} role="status">
        <Heading aside={describeSalvo(view)}>
          {screen.presence && kind === 'aiming' ? 'Your turn' : describeTurn(screen)}
        </Heading>
        <p className={problem ? 'refusal' : undefined}>
          {problem ??
            (news.length === 0
              ? [advice, describeScore(screen)].filter(Boolean).join(' ')
              : news.map(({ text, isHit }, index) => (
                  <Fragment key={index}>
                    <span className={isHit ? 'news hit' : 'news'}>{text}</span>{' '}
                  </Fragment>
                )))}
        </p>
      </div>

      {PLAYERS.map((owner) => {
        const isTarget = kind === 'aiming' && owner === target;
        return (
          <Side
            key={owner}
            owner={owner}
            rules={view.rules}
            player={view.players[owner]}
            shots={shots}
            isLarge={owner === large}
            aim={isTarget ? aim : null}
            onChoose={
              isTarget ? (at, isPrecise) => play({ type: 'AIM', target: at, isPrecise }) : undefined
            }
          />
        );
      })}

      <div className="actions">
        {seats.p1 === 'here' &&
          seats.p2 === 'here' &&
          PLAYERS.map((player) => (
            <Play key={player} className={`peek ${player}`} input={{ type: 'PEEK', player }}>
              <span>View fleet</span> <span>of {view.players[player].name}</span>
            </Play>
          ))}
        {seats[screen.player] === 'here' && (
          <button
            className="primary fire"
            aria-disabled={!aim || undefined}
            onClick={() => {
              if (aim) play({ type: 'FIRE', target: aim });
              returnToGrid();
            }}
          >
            {aim
              ? `Fire at ${formatCell(view.rules, aim)}`
              : kind === 'aiming' && !screen.isBusy
                ? 'Tap a cell to aim'
                : 'Waiting…'}
          </button>
        )}
      </div>
    </>
  );
}

/** A player's own fleet, in the middle of the battle. */
export function Peek({ screen: { view, shots, player } }: { screen: Screen }): JSX.Element {
  return (
    <>
      <div className={`status ${player}`}>
        <Heading>{view.players[player].name}'s fleet</Heading>
        <p>Hide it before you put the device down.</p>
      </div>
      <Side owner={player} rules={view.rules} player={view.players[player]} shots={shots} isLarge />
      <div className="actions">
        <Play className="primary" input={{ type: 'BACK' }}>
          Hide fleet
        </Play>
      </div>
    </>
  );
}
