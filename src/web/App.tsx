import { useSelector } from '@xstate/react';
import { useState, type JSX } from 'react';
import { flushSync } from 'react-dom';
import { sessionScreenOf, type SessionScreen } from '../session/screen.js';
import { idOf } from '../storage/identity.js';
import { Frame, Tool } from './Frame.js';
import { HostNotice } from './install.js';
import { Curtain } from './screens/Curtain.js';
import { Home } from './screens/Home.js';
import { Invited } from './screens/Invitation.js';
import { describePlayers } from './screens/listWords.js';
import { ForkQuestion, MatchList } from './screens/MatchList.js';
import { InspectorConsent } from './statechart/InspectorConsent.js';
import { TableScreen } from './TableScreen.js';
import { useSession } from './ui/controls.js';
import { Notice } from './ui/Notice.js';
import { useSoundSwitch } from './ui/sound.js';
import { download } from './ui/store.js';
import { useTitle, useWaitingCount } from './ui/tab.js';
import { WAITING_COUNT, WaitingCount } from './ui/waiting.js';
import { Words } from './ui/Words.js';

const ELSEWHERE = {
  played: [
    'The match has moved to another tab',
    'This tab has paused, so that neither overwrites the other.',
  ],
  raced: [
    'Both tabs moved at once',
    "The match has the other tab's move. This tab's is in your list, as a match of its own.",
  ],
  deleted: [
    'The match was deleted in another tab',
    'This tab still has it. Continue here to keep it after all.',
  ],
};

/** The page: it draws the state that the session is in. */
export function App(): JSX.Element {
  const { session } = useSession();
  const sessionScreen = useSelector(session, sessionScreenOf);
  const { cause, open, matches, remote, sequel, isForking, isSettling } = sessionScreen;
  const finished = open && matches.find(({ id }) => id === idOf(open));
  const [isAsking, ask] = useState(new URLSearchParams(location.search).has('inspect'));
  useWaitingCount(sessionScreen.waiting.length);

  return (
    <div className="app" aria-disabled={isSettling || undefined}>
      <HostNotice />
      {cause && (
        <div className="notice" role="alert">
          <p>
            <Words>{cause}</Words>
          </p>
          {open && !remote && <button onClick={() => download(idOf(open))}>Download a copy</button>}
        </div>
      )}
      {open?.remark && <Notice key={open.series + open.remark} text={open.remark} />}
      {matches.map(
        ({ entry }) =>
          entry.kind === 'remote' &&
          entry.notice && (
            <Notice
              key={entry.series + entry.notice}
              text={`${describePlayers(entry)}: ${entry.notice}`}
              onRead={() => session.send({ type: 'DISMISS', series: entry.series })}
            />
          ),
      )}
      {finished && sequel && isForking && <ForkQuestion entry={finished.entry} sequel={sequel} />}
      <Content sessionScreen={sessionScreen} onInspect={() => ask(true)} />
      {isAsking && <InspectorConsent onClose={() => ask(false)} />}
    </div>
  );
}

function Content({
  sessionScreen,
  onInspect,
}: {
  sessionScreen: SessionScreen;
  onInspect: () => void;
}): JSX.Element {
  const { kind, table, open, remote, source, conflict, problem } = sessionScreen;
  const { press } = useSession();
  const showList = (): void => {
    // On a phone the list is below the menu, which itself shows one match.
    flushSync(() => press({ type: 'LEAVE' }));
    if (document.querySelectorAll('.matches li').length > 1)
      document.querySelector('.matches')?.scrollIntoView();
  };
  const leave = (
    <button aria-describedby={WAITING_COUNT} onClick={showList}>
      Matches
      <WaitingCount />
    </button>
  );

  if (table && open) {
    return (
      <TableScreen
        key={table.sessionId}
        table={table}
        open={open}
        remote={remote}
        onInspect={onInspect}
        onList={showList}
      />
    );
  }
  if (kind === 'badLink' && source) {
    return (
      <Frame layout="page">
        <Curtain key={kind} title="This link cannot be opened" text={problem ?? undefined}>
          <button onClick={() => press({ type: 'LEAVE' })}>Leave</button>
          {sessionScreen.isUnreachable && (
            <button className="primary" onClick={() => press({ type: 'OPEN', source })}>
              Try again
            </button>
          )}
        </Curtain>
      </Frame>
    );
  }
  if (remote && (kind === 'invited' || source?.from === 'link')) {
    return (
      <Frame layout="page">
        <Invited match={remote} problem={problem} isJoining={kind === 'opening'} />
      </Frame>
    );
  }
  if (kind === 'elsewhere' && conflict) {
    return (
      <Frame layout="page">
        <Curtain title={ELSEWHERE[conflict.how][0]} text={ELSEWHERE[conflict.how][1]}>
          {leave}
          <button className="primary" onClick={() => press({ type: 'TAKE_BACK' })}>
            Continue here
          </button>
        </Curtain>
      </Frame>
    );
  }
  return source?.from === 'link' ? (
    <Frame layout="page">
      <Curtain title="Finding the match…">{leave}</Curtain>
    </Frame>
  ) : (
    <Lobby screen={sessionScreen} />
  );
}

function Lobby({ screen }: { screen: SessionScreen }): JSX.Element {
  const [hasSound, switchSound] = useSoundSwitch();
  useTitle(screen.waiting.length > 0 ? 'Your move' : undefined);
  const tools = (
    <Tool
      icon={hasSound ? 'sound' : 'silence'}
      role="switch"
      aria-checked={hasSound}
      onClick={() => switchSound(!hasSound)}
    >
      Sound
    </Tool>
  );
  return (
    <Frame layout="page start" tools={tools}>
      <div className="lobby">
        <Home screen={screen} />
        <MatchList screen={screen} />
      </div>
    </Frame>
  );
}
