import { useSelector } from '@xstate/react';
import { useEffect, useMemo, useRef, useState, type JSX } from 'react';
import { PLAYERS } from '../../domain/player.js';
import { tellsSinkings } from '../../domain/view.js';
import { activeStateOf, type Screen, type TableActor } from '../../table/screenOf.js';
import { Dialog } from '../controls.js';
import { openInspector } from './inspector.js';
import { journal } from './journal.js';
import matchChart from './match.svg?raw';
import tableChart from './table.svg?raw';

type Props = { table: TableActor; screen: Screen; onInspect?: () => void; onClose: () => void };

/** The machines as they run. It is drawn from the same screen as the game, so it knows no more. */
export function Panel({ table, screen, onInspect, onClose }: Props): JSX.Element {
  const { phase, turn, players } = screen.view;
  const tableState = useSelector(table, activeStateOf);
  const entries = useSelector(journal, ({ context }) => context.entries);
  const close = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    close.current?.focus();
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, []);

  return (
    <aside className="panel" aria-label="Statechart">
      <header>
        <h2>Statechart</h2>
        {onInspect && <button onClick={onInspect}>Open in Stately inspector</button>}
        <button ref={close} onClick={onClose}>
          Close
        </button>
      </header>
      <Chart svg={matchChart} state={turn ? `match.${phase}.${turn}` : `match.${phase}`} />
      <Chart svg={tableChart} state={tableState} />
      <section className="card">
        <h3>Ship actors</h3>
        {PLAYERS.map((owner) => (
          <ul key={owner} className="actors" aria-label={`Ship actors of ${owner}`}>
            {players[owner].ships.map(({ name, status }) => (
              <li key={name}>
                <span>{`${owner} ${name} `}</span>{' '}
                <code className={status}>
                  {tellsSinkings(screen.view, owner) ? status : 'secret'}
                </code>
              </li>
            ))}
          </ul>
        ))}
      </section>
      <section className="card">
        <h3>Recent events</h3>
        {entries.length === 0 && <p>None yet.</p>}
        <ol className="journal" translate="no">
          {entries.map((entry, index) => (
            <li key={index}>{entry}</li>
          ))}
        </ol>
      </section>
    </aside>
  );
}

/** A chart at a size that can be read, in a frame that follows its active state. */
function Chart({ svg, state }: { svg: string; state: string }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  // Generated from the machine's definition, so it is safe to insert as markup.
  const markup = useMemo(() => ({ __html: svg }), [svg]);
  const [name, ...path] = state.split('.');

  useEffect(() => {
    const outer = frame.current;
    for (const node of outer?.querySelectorAll(`[id^="${name}."]`) ?? []) {
      node.classList.toggle('active', `${state}.`.startsWith(`${node.id}.`));
      if (!outer || node.id !== state) continue;
      const [a, b] = [node.getBoundingClientRect(), outer.getBoundingClientRect()];
      outer.scrollBy(
        (a.left + a.right - b.left - b.right) / 2,
        (a.top + a.bottom - b.top - b.bottom) / 2,
      );
    }
  }, [name, state]);

  return (
    <section className="card">
      <h3>
        <span>{`The ${name} `}</span>
        <code translate="no">{path.join('.')}</code>
      </h3>
      <div
        ref={frame}
        className="chart"
        translate="no"
        role="img"
        tabIndex={0}
        aria-label={`The ${name} chart, in state ${path.join('.')}`}
        dangerouslySetInnerHTML={markup}
      />
    </section>
  );
}

/** Says what opening the inspector gives away, before anything is loaded or sent. */
export function InspectorConsent({ onClose }: { onClose: () => void }): JSX.Element {
  const [hasFailed, setFailed] = useState(false);
  return (
    <Dialog title="Open the Stately inspector?" onClose={onClose}>
      <p>
        This opens a page hosted by Stately, at stately.ai, and sends it the whole match. That page
        sees both fleets, and so does anyone who looks at it.
      </p>
      <p className="refusal" role="alert">
        {hasFailed ? 'The inspector did not open. Allow pop-ups for this page and try again.' : ''}
      </p>
      <div className="buttons">
        <button onClick={onClose}>Cancel</button>
        <button className="primary" onClick={() => (openInspector() ? onClose() : setFailed(true))}>
          Open inspector
        </button>
      </div>
    </Dialog>
  );
}
