import { useLayoutEffect, useRef, type JSX } from 'react';
import { Coordinate, formatCell } from '../../domain/coordinate.js';
import { opponentOf, PLAYERS } from '../../domain/player.js';
import { tellsSinkings } from '../../domain/view.js';
import { soleViewer } from '../../referee/seats.js';
import type { TableInput } from '../../table/input.js';
import { lastTurnAt } from '../../table/marks.js';
import type { Screen } from '../../table/screen.js';
import {
  counted,
  describeLanding,
  describeNews,
  describeScore,
  describeShotsLeft,
  describeTurn,
  describeWait,
  describeWaste,
} from '../../table/words.js';
import { Alarm, Callout, Incoming } from '../board/Shots.js';
import { Side, titleOfSide } from '../board/Side.js';
import { Heading, Play, useKeys, useSession } from '../ui/controls.js';
import { useNextMatch } from '../ui/waiting.js';
import { withNamesApart, withYou, Words } from '../ui/Words.js';

/** Both grids. Someone alone at the device keeps the other's waters large; two people swap once a shot has landed. */
export function Battle({ screen }: { screen: Screen }): JSX.Element {
  const { view, shots, seats, kind, target, aim, marked } = screen;
  const { play } = useSession();
  const viewer = soleViewer(seats);
  const openNext = useNextMatch();
  const isFree =
    kind === 'waiting' && !screen.isBusy && seats[opponentOf(screen.player)] === 'elsewhere';
  const large = viewer ? opponentOf(viewer) : (target ?? 'p2');

  const returnToGrid = (): void =>
    document.querySelector<HTMLElement>('.large [tabindex="0"]')?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    if (document.activeElement?.closest('[role=grid]')) returnToGrid();
  }, [large]);

  const isLanding = kind === 'landing';
  // The press that fires is still on its way up the page when its shot lands.
  const landedAt = useRef(0);
  useLayoutEffect(() => void (landedAt.current = performance.now()), [shots.length]);
  const cutShort = ({ timeStamp }: { timeStamp: number }): void => {
    if (isLanding && timeStamp > landedAt.current) play({ type: 'CONTINUE' });
  };
  useKeys((event) => !event.repeat && ['Enter', ' '].includes(event.key) && cutShort(event));

  // A finger only aims, so its tap can both cut a landing short and choose the next cell.
  const choose = (at: Coordinate, isPrecise: boolean): void => {
    if (isLanding) {
      if (isPrecise || view.players[large].cells[at.row][at.column] !== 'unfired') return;
      play({ type: 'CONTINUE' });
    }
    play({ type: 'AIM', target: at, isPrecise });
  };

  const told = withNamesApart(screen);
  const problem = describeWait(screen) ?? screen.refusal?.message ?? describeWaste(screen);
  const incoming = viewer ? lastTurnAt(shots, viewer) : [];
  const [label, shot] = triggerOf(screen);
  const advice = kind === 'aiming' && `Fire into ${told.view.players[large].name}'s waters.`;
  const opening = [advice, describeScore(told)].filter(Boolean).join(' ');
  const news =
    problem || shots.length === 0
      ? [{ text: problem ?? opening, isHit: false }]
      : describeNews(withYou(told), true);
  const turn = viewer && kind === 'aiming' ? 'Your turn' : describeTurn(told);
  return (
    <div className={`battle ${screen.isBusy ? 'in-flight' : kind}`} onClick={cutShort}>
      <div className={`status ${(isLanding ? view.lastShot?.by : view.turn) ?? ''}`} role="status">
        <Heading subtitle={describeShotsLeft(screen)}>
          {isLanding ? describeLanding(told) : turn}
        </Heading>
        <p className={problem ? 'refusal' : undefined}>
          {news.map(({ text, isHit }, index) => (
            <span key={index} className={isHit ? 'news hit' : 'news'}>
              <Words>{`${text} `}</Words>
            </span>
          ))}
        </p>
      </div>

      {(viewer ? [large, viewer] : PLAYERS).map((owner) => {
        const isTarget = kind === 'aiming' && owner === target;
        return (
          <Side
            key={owner}
            owner={owner}
            rules={view.rules}
            player={view.players[owner]}
            title={titleOfSide(told, owner)}
            shots={shots}
            isLarge={owner === large}
            isTabStop={viewer !== null || owner === large}
            aimed={isTarget ? (aim ? [aim] : marked) : []}
            isTold={tellsSinkings(view, owner)}
            isTarget={isTarget}
            onChoose={isTarget || (isLanding && viewer && owner === large) ? choose : undefined}
          >
            {view.lastShot?.by === opponentOf(owner) && (
              <Callout key={shots.length} rules={view.rules} shot={view.lastShot} />
            )}
            {viewer && owner === large && view.lastShot?.by === large && (
              <Alarm ships={view.players[viewer].ships} shots={incoming} />
            )}
          </Side>
        );
      })}

      {incoming.length > 0 && (
        <Incoming rules={view.rules} shooter={told.view.players[large].name} shots={incoming} />
      )}

      <div className="actions">
        {seats.p1 === 'here' &&
          seats.p2 === 'here' &&
          PLAYERS.map((player) => (
            <Play
              key={player}
              className={`peek ${player}`}
              isOff={!screen.may.peek}
              input={{ type: 'PEEK', player }}
            >
              <span>View fleet </span>
              <Words>{`of ${told.view.players[player].name}`}</Words>
            </Play>
          ))}
        {isFree && openNext ? (
          <button key="next" className="primary fire" onClick={openNext}>
            Next match
          </button>
        ) : (
          seats[screen.player] === 'here' && (
            <button
              className={`primary fire ${view.rules.turn}`}
              aria-disabled={!shot || undefined}
              onClick={() => {
                if (shot) play(shot);
                returnToGrid();
              }}
            >
              <Words>{label}</Words>
            </button>
          )
        )}
      </div>
    </div>
  );
}

/** What the Fire button says, and what it fires once there is something. */
function triggerOf({ view, kind, isBusy, contact, aim, marked }: Screen): [string, TableInput?] {
  if (kind === 'landing') return ['Tap to go on'];
  if (isBusy) return [contact === 'lost' ? 'Waiting to send' : 'Firing…'];
  if (kind !== 'aiming') return ['Waiting…'];
  if (aim) return [`Fire at ${formatCell(view.rules, aim)}`, { type: 'FIRE', target: aim }];
  if (view.rules.turn !== 'volley') return ['Tap a cell to aim'];
  const unmarked = (view.shotsLeft ?? 1) - marked.length;
  return unmarked > 0
    ? [`Mark ${counted(unmarked, marked.length > 0 ? 'more cell' : 'cell')}`]
    : [`Fire ${counted(marked.length, 'shot')}`, { type: 'FIRE_VOLLEY' }];
}

/** A player's own fleet, in the middle of the battle. */
export function Peek({ screen }: { screen: Screen }): JSX.Element {
  const { view, shots, player } = screen;
  const { name } = withNamesApart(screen).view.players[player];
  return (
    <>
      <div className={`status ${player}`}>
        <Heading>{`${name}'s fleet`}</Heading>
        <p>Hide it before you put the device down.</p>
      </div>
      <Side
        owner={player}
        rules={view.rules}
        player={view.players[player]}
        title={[`${name}'s waters`, name]}
        shots={shots}
        isLarge
      />
      <div className="actions">
        <Play className="primary" input={{ type: 'BACK' }}>
          Hide fleet
        </Play>
      </div>
    </>
  );
}
