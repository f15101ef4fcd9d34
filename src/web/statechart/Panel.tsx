import { useEffect, useRef, type JSX } from 'react';
import matchChart from '../../../docs/charts/match.svg?raw';
import { PLAYERS } from '../../domain/player.js';
import type { Screen } from '../../hotSeat/screen.js';
import type { Entry } from './journal.js';

type Props = { screen: Screen; journal: readonly Entry[]; onInspect: () => void };

// Generated from the machine's definition, so it is safe to insert as markup.
const CHART = { __html: matchChart.replace(/<title>.*?<\/title>/g, '') };

/** The machines as they run. It is drawn from the same screen as the game, so it knows no more. */
export function Panel({ screen, journal, onInspect }: Props): JSX.Element {
  const { phase, turn, players } = screen.view;
  const state = turn ? `${phase}.${turn}` : phase;
  const chart = useRef<HTMLDivElement>(null);

  useEffect(() => {
    for (const node of chart.current?.querySelectorAll('[id^="match."]') ?? []) {
      node.classList.toggle('active', `match.${state}`.startsWith(node.id));
    }
  }, [state]);
  useEffect(() => {
    chart.current?.scrollIntoView({ block: 'nearest' });
  }, []);

  const reason = ({ refusal, privateTo }: Entry): string | undefined => {
    const mayRead = !privateTo || (screen.kind === 'placing' && screen.player === privateTo);
    return refusal && (mayRead ? `${refusal.code}: ${refusal.message}` : refusal.code);
  };

  return (
    <aside className="panel" aria-label="Statechart">
      <div className="card diagram">
        <header>
          <h2>Statechart</h2>
          <button onClick={onInspect}>Open in Stately inspector</button>
        </header>
        <p>
          Match <code>{state}</code> Screen <code>{screen.kind}</code>
        </p>
        <div
          ref={chart}
          className="chart"
          role="img"
          aria-label={`The match chart, in state ${state}`}
          dangerouslySetInnerHTML={CHART}
        />
      </div>
      <div className="card details">
        <div>
          <h3>Ship actors</h3>
          <div className="actors">
            {PLAYERS.map((owner) => (
              <ul key={owner} aria-label={`Ship actors of ${owner}`}>
                {players[owner].ships.map(({ name, status }) => (
                  <li key={name}>
                    <span>
                      {owner} {name}
                    </span>
                    <code className={status}>{status}</code>
                  </li>
                ))}
              </ul>
            ))}
          </div>
        </div>
        <div>
          <h3>Recent events</h3>
          {journal.length === 0 && <p>None yet.</p>}
          <ol className="journal">
            {journal.map((entry) => (
              <li key={entry.id}>
                {entry.text}{' '}
                {entry.refusal && <span className="refusal">refused, {reason(entry)}</span>}
              </li>
            ))}
          </ol>
        </div>
      </div>
    </aside>
  );
}
