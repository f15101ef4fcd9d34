import { useSelector } from '@xstate/react';
import { useEffect, useRef, useState, type JSX } from 'react';
import { perPlayer, PLAYERS } from '../../domain/player.js';
import { tellsSinkings } from '../../domain/view.js';
import { NOT_PLACING, readActor, readMatch, SHIP_PURPOSE } from '../../play/charts.js';
import type { Screen } from '../../play/screen.js';
import type { TableActor } from '../../play/screenOf.js';
import { storyOf, type LocalEvent } from '../../play/story.js';
import { capitalised } from '../../play/words.js';
import { named, withNamesApart, Words } from '../ui/Words.js';
import { Picture } from './Picture.js';

type Props = {
  table: TableActor;
  screen: Screen;
  localEvents: readonly LocalEvent[];
  onInspect?: () => void;
  onClose: () => void;
};

const LINES_SHOWN = 80;

/**
 * The charts as they run, beside the game. Where there is no room for that they are a strip, which
 * opens over the game.
 */
export function Panel({ table, screen, localEvents, onInspect, onClose }: Props): JSX.Element {
  const { view } = screen;
  const { placing, referee } = useSelector(table, (snapshot) => snapshot).children;
  // A child can move while the table stands still.
  useSelector(placing, (snapshot: unknown) => snapshot);
  useSelector(referee, (snapshot: unknown) => snapshot);
  const readings = [
    readMatch(screen),
    readActor(table),
    placing ? readActor(placing) : NOT_PLACING,
    ...(referee ? [readActor(referee)] : []),
  ];
  const story = storyOf(withNamesApart(screen), localEvents).slice(-LINES_SHOWN);
  const [chosen, choose] = useState(0);
  const reading = readings[chosen];

  const [isSpread, spread] = useState(false);
  const [opener, back] = [useRef<HTMLButtonElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => {
    if (!isSpread) return undefined;
    const strip = opener.current;
    back.current?.focus();
    return () => strip?.focus();
  }, [isSpread, opener, back]);

  return (
    <aside className={isSpread ? 'panel spread' : 'panel'} aria-label="Statechart">
      <button ref={opener} className="strip" onClick={() => spread(true)}>
        {readings.slice(0, 2).map(({ chart, leaves }) => (
          <code key={chart} translate="no">{`${chart}: ${leaves[0].path}`}</code>
        ))}
        <span>Charts</span>
      </button>

      <header>
        <h2>Statechart</h2>
        {onInspect && <button onClick={onInspect}>Open in Stately inspector</button>}
        <button className="close" onClick={onClose}>
          Close
        </button>
        <button ref={back} className="back" onClick={() => spread(false)}>
          Back to the game
        </button>
      </header>

      <section className="card running">
        <div className="tabs" role="group" aria-label="Chart">
          {readings.map(({ chart }, index) => (
            <button key={chart} aria-pressed={index === chosen} onClick={() => choose(index)}>
              {capitalised(chart)}
            </button>
          ))}
        </div>
        <small>
          <Words>{reading.purpose}</Words>
        </small>
        <Picture reading={reading} names={perPlayer((player) => view.players[player].name)} />
        <div className="lit">
          {reading.leaves.length === 0 && <p>It runs only while a fleet is being placed.</p>}
          {reading.leaves.map(({ path, description }) => (
            <p key={path}>
              <code translate="no">{path}</code> <span>{description}</span>
            </p>
          ))}
        </div>
      </section>

      <section className="card ships" aria-label="Ship actors" tabIndex={0}>
        <small>{SHIP_PURPOSE}</small>
        {PLAYERS.map((owner) => (
          <div key={owner}>
            <h3 className={owner}>
              <Words>{`${owner} ${named(view.players[owner].name)}`}</Words>
            </h3>
            <ul className="actors">
              {view.players[owner].ships.map(({ name, status }) => (
                <li key={name}>
                  <span>{name}</span>{' '}
                  <code className={status}>
                    <Words>{tellsSinkings(view, owner) ? status : 'secret'}</Words>
                  </code>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </section>

      <section className="card journal" aria-label="The story so far" tabIndex={0}>
        <ol>
          {story.map(({ cause, text }, index) => (
            <li key={index}>
              <code translate="no" className={cause}>
                {cause}
              </code>{' '}
              <Words>{text}</Words>
            </li>
          ))}
        </ol>
      </section>
    </aside>
  );
}
