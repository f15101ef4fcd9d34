import { useSelector } from '@xstate/react';
import { useEffect, useLayoutEffect, useMemo, useState, type JSX } from 'react';
import { opponentOf } from '../domain/player.js';
import { isSeatFree, positionKey } from '../referee/report.js';
import { playersHere, soleViewer } from '../referee/seats.js';
import type { OpenMatch } from '../session/context.js';
import { sessionScreenOf } from '../session/screen.js';
import type { RemoteEntry } from '../storage/entry.js';
import { idOf } from '../storage/identity.js';
import { ifStorageWorks, storageKey } from '../storage/pageStorage.js';
import type { Screen } from '../table/screen.js';
import { isReviewable, isTurnedAway, screenOf, type TableActor } from '../table/screenOf.js';
import {
  describeContact,
  describeNotice,
  describeOther,
  describeTurn,
  isDefeat,
} from '../table/words.js';
import { Scrolls } from './board/Grid.js';
import { Frame, Tool } from './Frame.js';
import { Review } from './review/Review.js';
import { Details } from './screens/Details.js';
import { draw } from './screens/draw.js';
import { Confetti, FaultNotice } from './screens/Ending.js';
import { Share, type Purpose } from './screens/Share.js';
import { useReplay } from './screens/useReplay.js';
import { Panel } from './statechart/Panel.js';
import { useKeys, useSession } from './ui/controls.js';
import { useBack, useHistoryLayer } from './ui/history.js';
import { Notice } from './ui/Notice.js';
import { useSounds } from './ui/sound.js';
import { useTitle } from './ui/tab.js';
import { WAITING_COUNT, WaitingCount } from './ui/waiting.js';
import { withNamesApart, Words } from './ui/Words.js';

type Props = {
  table: TableActor;
  open: OpenMatch;
  remote: RemoteEntry | undefined;
  onInspect: () => void;
  onList: () => void;
};

const PANEL_KEY = storageKey('panel');

/** Frames the table's screen with its toolbar, its dialogs and the statechart panel. */
export function TableScreen({ table, open, remote, onInspect, onList }: Props): JSX.Element {
  const snapshot = useSelector(table, (present) => present);
  const screen = useMemo(() => {
    const whole = screenOf(snapshot);
    // Why a move did not count is told once, in the notice above the screen.
    const isTold = whole.kind !== 'joining' && whole.refusal?.message === remote?.notice;
    return isTold ? { ...whole, refusal: null } : whole;
  }, [snapshot, remote?.notice]);
  const { session, play } = useSession();
  const isSettling = useSelector(session, (present) => sessionScreenOf(present).isSettling);
  const [isChartShown, showChart] = useState(
    () => ifStorageWorks(() => sessionStorage.getItem(PANEL_KEY)) === 'true',
  );
  const [areDetailsShown, showDetails] = useState(false);
  const [isReviewOpen, review] = useHistoryLayer('review');
  const [scrolls] = useState(() => new Map<string, ScrollToOptions>());
  const [purpose, share] = useState<Purpose | null>(open.isNew ? 'play' : null);
  const shown = screen.kind === 'joining' ? undefined : screen;
  // A watcher's window may be in other hands, so it gives out no seat.
  const shared =
    shown?.presence && remote && (open.isWatching ? { ...remote, seat: undefined } : remote);
  const isInviting = shown?.invitation !== undefined;

  const isPlaying = shown && playersHere(shown.seats).length > 0 && shown.kind !== 'result';

  const isReviewed = isReviewOpen && shown && isReviewable(shown);
  useEffect(() => {
    if (shown && !isReviewable(shown)) review(false);
  });

  /** The review is a screen of its own, so the second press of a double tap must not act on the next. */
  const switchReview = (): void => {
    if (isSettling) return;
    session.send({ type: 'NEW_SCREEN' });
    review(!isReviewed);
  };

  const replay = useReplay(idOf(open), shown);

  useLayoutEffect(
    () => ifStorageWorks(() => sessionStorage.setItem(PANEL_KEY, String(isChartShown))),
    [isChartShown],
  );
  useBack('question', snapshot.can({ type: 'BACK' }), () => table.send({ type: 'BACK' }));
  useSounds(screen);
  useKeys(({ key }) => key === 'Escape' && (isReviewed ? review(false) : play({ type: 'BACK' })));
  useTitle(shown && titleOf(shown));

  const tools = (
    <>
      {shared && (
        <Tool icon="link" onClick={() => share(isInviting ? 'play' : 'watch')}>
          Share
        </Tool>
      )}
      <Tool icon="details" isOff={!shown} onClick={() => showDetails(!isSettling)}>
        Details
      </Tool>
      {isPlaying && (
        <Tool icon="flag" isOff={!shown.may.resign} onClick={() => play({ type: 'RESIGN' })}>
          <Words>{isSeatFree(shown) ? 'Withdraw' : 'Resign'}</Words>
        </Tool>
      )}
      <Tool icon="charts" aria-expanded={isChartShown} onClick={() => showChart(!isChartShown)}>
        How it works
      </Tool>
      <Tool icon="list" badge={<WaitingCount />} aria-describedby={WAITING_COUNT} onClick={onList}>
        Matches
      </Tool>
    </>
  );
  const panel = isChartShown && shown && (
    <Panel
      table={table}
      screen={shown}
      replay={replay}
      onInspect={shown.presence ? undefined : onInspect}
      onClose={() => {
        showChart(false);
        document.querySelector<HTMLElement>('.toolbar [aria-expanded]')?.focus();
      }}
    />
  );
  const [layout, content] =
    isReviewed && replay
      ? [
          'single review',
          <Review key="review" screen={shown} replay={replay} onClose={switchReview} />,
        ]
      : draw(screen, replay, switchReview);
  // The toolbar has room for a few words only, so a sentence about the server goes above it.
  const isRefused = isTurnedAway(screen);
  const notice = shown && (isRefused ? describeContact(shown) : describeNotice(shown));
  const trouble = screen.contact !== 'live' && (isRefused ? 'Not connected.' : 'Reconnecting…');
  const note = trouble || (shown && describeOther(withNamesApart(shown)));
  return (
    <>
      {notice && <Notice key={notice} text={notice} />}
      {shown?.fault && <FaultNotice screen={shown} fault={shown.fault} />}
      <Frame
        layout={layout}
        note={note}
        isNoteUrgent={screen.contact !== 'live' || Boolean(shown?.rematchAskedBy?.length)}
        tools={tools}
        panel={panel}
      >
        <Scrolls value={scrolls}>{content}</Scrolls>
        {replay && shown && !isDefeat(shown) && <Confetti key={positionKey(shown)} />}
        {areDetailsShown && shown && (
          <Details screen={shown} id={idOf(open)} onClose={() => showDetails(false)} />
        )}
        {shared && purpose && (isInviting || purpose !== 'play') && (
          <Share match={shared} isInviting={isInviting} purpose={purpose} onChange={share} />
        )}
      </Frame>
    </>
  );
}

/** What the tab says, to someone who is looking at another. Where one person plays here, it names their opponent. */
function titleOf(screen: Screen): string {
  const { contact, kind, view, seats, player, rematchAskedBy } = screen;
  const isAlone = soleViewer(seats) === player && !isSeatFree(screen);
  const other = opponentOf(player);
  const { name } = view.players[other];
  const against = (news: string): string => (isAlone ? `${news} · against ${name}` : news);

  if (contact === 'lost') return against(screen.reason ?? 'Reconnecting…');
  if (isAlone && rematchAskedBy?.includes(other)) return `${name} asks for a rematch`;
  if (view.phase === 'setup' && kind !== 'waiting') return against('Place your fleet');
  if (isAlone && view.turn === player) return against('Your turn');
  return isAlone && view.winner === player ? against('You win!') : describeTurn(screen);
}
