import { useSelector } from '@xstate/react';
import { useEffect, useLayoutEffect, useMemo, useState, type JSX, type ReactNode } from 'react';
import { opponentOf } from '../domain/player.js';
import { playersHere, soleViewer } from '../domain/report.js';
import {
  describeEnd,
  describeContact,
  describeOther,
  describeTurn,
  describeWait,
} from '../table/words.js';
import { describeSetback } from '../table/words.js';
import type { Kept } from '../domain/entry.js';
import type { Screen } from '../table/screen.js';
import { isTurnedAway, screenOf, type Joining, type TableActor } from '../table/screenOf.js';
import { ifStorageWorks, storageKey } from '../storage/browserStore.js';
import { Scrolls } from './board/Grid.js';
import { Play, useKeys, useSession } from './controls.js';
import { Frame, Notice, Tool } from './Frame.js';
import { Review } from './review/Review.js';
import { Battle, Peek } from './screens/Battle.js';
import { Curtain } from './screens/Curtain.js';
import { Details } from './screens/Details.js';
import { Placing } from './screens/Placing.js';
import { Result } from './screens/Result.js';
import { Share, type Purpose } from './screens/Share.js';
import { useSounds } from './sound.js';
import { Panel } from './statechart/Panel.js';
import { useAsides } from './statechart/useAsides.js';
import { named, withNamesApart, Words } from './Words.js';

type Props = {
  table: TableActor;
  kept: Kept;
  isNew: boolean;
  onInspect: () => void;
  onList: () => void;
};

const PANEL_KEY = storageKey('panel');

/** Draws the state that the table is in. */
export function TableScreen({ table, kept, isNew, onInspect, onList }: Props): JSX.Element {
  const { entry } = kept;
  const snapshot = useSelector(table, (present) => present);
  const screen = useMemo(() => screenOf(snapshot), [snapshot]);
  const { play } = useSession();
  const [isChartShown, showChart] = useState(
    () => ifStorageWorks(() => sessionStorage.getItem(PANEL_KEY)) === 'true',
  );
  const [areDetailsShown, showDetails] = useState(false);
  const [wantsReview, review] = useState(false);
  const [scrolls] = useState(() => new Map<string, ScrollToOptions>());
  const [purpose, share] = useState<Purpose | null>(isNew ? 'play' : null);
  const shown = screen.kind === 'joining' ? undefined : screen;
  const remote = shown && entry.kind === 'remote' ? entry : undefined;
  const isInviting = shown?.invitation !== undefined;

  const isPlaying = shown && playersHere(shown.seats).length > 0 && shown.kind !== 'result';

  const isReviewable = shown?.kind === 'result' && shown.shots.length > 0;
  const isReviewed = isReviewable && wantsReview;
  // The other player may agree to a rematch meanwhile.
  if (wantsReview && !isReviewable) review(false);

  const asides = useAsides(kept.id, shown);
  useLayoutEffect(
    () => ifStorageWorks(() => sessionStorage.setItem(PANEL_KEY, String(isChartShown))),
    [isChartShown],
  );
  useSounds(screen);
  useKeys(({ key }) => key === 'Escape' && (isReviewed ? review(false) : play({ type: 'BACK' })));

  const title = shown && `${titleOf(shown)} · Battleship`;
  useEffect(() => {
    document.title = title ?? 'Battleship';
    return () => void (document.title = 'Battleship');
  }, [title]);

  const tools = (
    <>
      <Tool name="Statechart" isOpen={isChartShown} onClick={() => showChart(!isChartShown)} />
      {remote && <Tool name="Share" onClick={() => share(isInviting ? 'play' : 'watch')} />}
      <Tool name="Details" isOff={!shown} onClick={() => showDetails(true)} />
      {isPlaying && (
        <Tool name="Resign" isOff={!shown.may.resign} onClick={() => play({ type: 'RESIGN' })} />
      )}
      {isReviewable && (
        <Tool name="Review" isOpen={isReviewed} onClick={() => review(!isReviewed)} />
      )}
      <Tool name="Matches" onClick={onList} />
    </>
  );
  const panel = isChartShown && shown && (
    <Panel
      table={table}
      screen={shown}
      asides={asides}
      onInspect={entry.kind === 'local' ? onInspect : undefined}
      onClose={() => {
        showChart(false);
        document.querySelector<HTMLElement>('.toolbar button')?.focus();
      }}
    />
  );
  const [layout, content] = isReviewed
    ? ['single review', <Review key="review" screen={shown} onClose={() => review(false)} />]
    : draw(screen);
  // The toolbar has room for a few words only, so a sentence about the server goes above it.
  const isRefused = isTurnedAway(screen);
  const notice = shown && (isRefused ? describeContact(shown) : describeSetback(shown));
  const trouble = screen.contact !== 'live' && (isRefused ? 'Not connected.' : 'Reconnecting…');
  const note = trouble || (shown && describeOther(withNamesApart(shown)));
  return (
    <>
      {notice && <Notice key={notice} text={notice} />}
      <Frame
        layout={layout}
        note={note}
        isNoteUrgent={screen.contact !== 'live' || Boolean(shown?.rematchAskedBy?.length)}
        tools={tools}
        panel={panel}
      >
        <Scrolls value={scrolls}>{content}</Scrolls>
        {areDetailsShown && shown && (
          <Details screen={shown} entry={entry} onClose={() => showDetails(false)} />
        )}
        {remote && purpose && (isInviting || purpose !== 'play') && (
          <Share match={remote} isInviting={isInviting} purpose={purpose} onChange={share} />
        )}
      </Frame>
    </>
  );
}

function draw(screen: Screen | Joining): [layout: string, content: JSX.Element] {
  if (screen.kind === 'joining') {
    const title = isTurnedAway(screen) ? 'This match cannot be opened' : 'Connecting…';
    const text = [describeContact(screen), describeWait(screen)].filter(Boolean).join(' ');
    return ['page', <Curtain key="joining" title={title} text={text} />];
  }
  const { player, view, seats } = screen;
  const [name, other] = [player, opponentOf(player)].map((id) => named(view.players[id].name));
  const pair = seats.p1 === seats.p2 ? 'pair equal' : 'pair';
  const curtain = (
    title: string,
    text: string,
    go: string,
    back?: string,
    more?: ReactNode,
  ): [string, JSX.Element] => [
    'page',
    <Curtain key={screen.kind} title={title} text={describeWait(screen) ?? text}>
      {back && (
        <Play isOff={screen.isBusy} input={{ type: 'BACK' }}>
          {back}
        </Play>
      )}
      <Play className="primary" isOff={screen.isBusy} input={{ type: 'CONTINUE' }}>
        <Words>{screen.isBusy ? 'Sending…' : go}</Words>
      </Play>
      {more}
    </Curtain>,
  ];

  switch (screen.kind) {
    case 'placing':
      return ['single', <Placing key={player} screen={screen} />];
    case 'aiming':
    case 'landing':
    case 'waiting':
      return [pair, <Battle key={String(view.phase === 'setup')} screen={screen} />];
    case 'peeking':
      return ['single', <Peek key={player} screen={screen} />];
    case 'result':
      return ['pair equal result', <Result key="result" screen={screen} />];
    case 'handOver':
      return curtain(
        `Pass the device to ${name}`,
        `${name} places ships next. Continue when nobody else can see the screen.`,
        'Continue',
      );
    case 'curtain':
      return curtain(
        `For ${name}'s eyes only`,
        `${other}, look away: the next screen shows ${name}'s fleet.`,
        'Continue',
        'Back',
      );
    case 'resigning':
      return curtain(
        `${name}, resign?`,
        `${other} wins, and both fleets are shown.`,
        'Give up',
        'Play on',
        !soleViewer(seats) && (
          <Play className="aside" input={{ type: 'RESIGN', player: opponentOf(player) }}>
            <Words>{`${other} resigns instead`}</Words>
          </Play>
        ),
      );
  }
}

/** What the tab says, to someone who is looking at another. */
function titleOf(screen: Screen): string {
  const { contact, kind, view, seats, player } = screen;
  if (contact === 'lost') return screen.reason ?? 'Reconnecting…';
  if (view.phase === 'setup' && kind !== 'waiting') return 'Place your fleet';
  if (view.turn === player && soleViewer(seats) === player) return 'Your turn';
  return describeEnd(screen).at(0) ?? describeTurn(screen);
}
