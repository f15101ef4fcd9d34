import { useSelector } from '@xstate/react';
import { useState, type JSX } from 'react';
import { Confirm } from './Confirm.js';
import icon from './icon.svg';
import { Match } from './Match.js';
import { Curtain } from './screens/Curtain.js';
import { NewMatch } from './screens/NewMatch.js';
import { initialChoices } from './screens/choices.js';
import type { Session } from './session.js';
import { InspectorConsent } from './statechart/InspectorConsent.js';

/** The page: its toolbar and dialogs, around either the first screen or a match. */
export function App({ session }: { session: Session }): JSX.Element {
  const { seat, isElsewhere, notice } = useSelector(session, (state) => state);
  const [choices, setChoices] = useState(initialChoices);
  const [isChartShown, showChart] = useState(false);
  const [question, ask] = useState<'restart' | 'inspect' | undefined>(
    new URLSearchParams(location.search).has('inspect') ? 'inspect' : undefined,
  );

  return (
    <>
      <header className="toolbar">
        <h1>
          <img src={icon} alt="" /> <span>Battleship</span>
        </h1>
        {seat && (
          <nav aria-label="Match">
            <button aria-expanded={isChartShown} onClick={() => showChart(!isChartShown)}>
              Statechart
            </button>
            <button onClick={() => download(seat.save())}>Download</button>
            <button onClick={() => ask('restart')}>Restart</button>
          </nav>
        )}
      </header>

      {notice && (
        <div className="notice" role="alert">
          <p>{notice}</p>
          <button onClick={() => session.dismissNotice()}>Dismiss</button>
        </div>
      )}

      {seat ? (
        <Match
          seat={seat}
          isChartShown={isChartShown}
          onInspect={() => ask('inspect')}
          onQuit={() => session.quit()}
        />
      ) : (
        <main>
          {isElsewhere ? (
            <Curtain
              title="The match has moved to another tab"
              action="Continue here"
              onContinue={() => session.restore()}
            >
              This tab has paused, so that neither overwrites the other.
            </Curtain>
          ) : (
            <NewMatch session={session} choices={choices} onChange={setChoices} />
          )}
        </main>
      )}

      {question === 'restart' && seat && (
        <Confirm
          title="Abandon this match?"
          action="Abandon match"
          onConfirm={() => session.quit()}
          onClose={() => ask(undefined)}
        >
          <p>
            Both boards are cleared and you return to the first screen. To keep the match, download
            it first.
          </p>
        </Confirm>
      )}
      {question === 'inspect' && <InspectorConsent onClose={() => ask(undefined)} />}
    </>
  );
}

function download(record: string): void {
  const link = document.createElement('a');
  link.href = `data:application/json;charset=utf-8,${encodeURIComponent(record)}`;
  link.download = 'battleship.json';
  link.click();
}
