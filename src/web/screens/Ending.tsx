import { useSelector } from '@xstate/react';
import { useId, useMemo, type CSSProperties, type JSX } from 'react';
import { PLAYERS } from '../../domain/player.js';
import { LEVELS, type Level } from '../../opponent/level.js';
import type { Fault } from '../../referee/forfeit.js';
import { playersHere, soleViewer } from '../../referee/seats.js';
import { featsOf, type Feats } from '../../session/achievements.js';
import { sessionScreenOf } from '../../session/screen.js';
import { idOf } from '../../storage/identity.js';
import type { Screen } from '../../table/screen.js';
import {
  capitalised,
  counted,
  describeEnd,
  describeScore,
  describeWait,
  evidenceOf,
  isDefeat,
  tally,
} from '../../table/words.js';
import { Heading, Play, useSession } from '../ui/controls.js';
import { Notice } from '../ui/Notice.js';
import { useNextMatch } from '../ui/waiting.js';
import { withNamesApart, withYou, Words } from '../ui/Words.js';
import { useChoices } from './choices.js';
import { WARSHIP } from './Curtain.js';

const CUP = 'M18 8h28v18a14 14 0 0 1-28 0zM29 38h6v10h-6zM20 48h24v8H20z';
const HANDLES = 'M18 13H8c0 10 4 15 12 16M46 13h10c0 10-4 15-12 16';
const STAR = 'M32 14l2.6 5.6 6 .7-4.5 4.2 1.2 6-5.3-3-5.3 3 1.2-6-4.5-4.2 6-.7z';
const CONFETTI = 36;

/** The banner over a finished match: who won, how, and the ways on. It is not modal, so the replay stays usable. */
export function Ending({
  screen,
  onReview,
}: {
  screen: Screen;
  onReview?: () => void;
}): JSX.Element {
  const { shots, seats, player, may, rematchAskedBy } = screen;
  const { session, press } = useSession();
  const { open, matches, sequel } = useSelector(session, sessionScreenOf);
  const id = open ? idOf(open) : '';
  const feats = useMemo(() => featsOf(matches, id), [matches, id]);
  const level = feats && matches.find((kept) => kept.id === id)?.entry.summary.computer;
  const openNext = useNextMatch();
  const titleId = useId();
  const told = withYou(withNamesApart(screen));
  const [wins, ...remarks] = describeEnd(told);
  const title = screen.view.winner === soleViewer(seats) ? 'You win!' : wins;
  const scores = (shots.length > 0 ? PLAYERS : []).map((each) => {
    const score = tally(shots, each);
    return `${told.view.players[each].name}: ${counted(score.shots, 'shot')}, ${score.accuracy}% accuracy`;
  });
  const hasAsked =
    (screen.isBusy && screen.presence !== undefined) ||
    (may.rematch && rematchAskedBy?.includes(player));
  const problem = describeWait(screen) ?? screen.refusal?.message;
  const isLost = isDefeat(screen);

  return (
    <dialog open className="status verdict" aria-labelledby={titleId}>
      <div className={isLost ? 'banner defeat' : 'banner'}>
        {isLost ? <Wreck /> : <Cup />}
        <p className="motto">{isLost ? 'Defeat' : 'Victory'}</p>
        <Heading id={titleId}>{title}</Heading>
        <div className="lines">
          {problem ? (
            <p className="refusal">
              <Words>{problem}</Words>
            </p>
          ) : (
            [describeFeats(feats), ...remarks, ...scores, describeScore(told)].map(
              (line, index) => (
                <p key={index} className="line">
                  <Words>{line}</Words>
                </p>
              ),
            )
          )}
        </div>
        <div className="buttons">
          {sequel && playersHere(seats).length === 0 && (
            <button
              className="primary"
              onClick={() => press({ type: 'OPEN', source: { from: 'store', id: sequel.id } })}
            >
              Latest match
            </button>
          )}
          {(may.rematch || screen.isBusy) && (
            <Play className="primary" isOff={hasAsked} input={{ type: 'REMATCH' }}>
              <Words>
                {hasAsked ? 'Asked…' : rematchAskedBy?.length ? 'Accept rematch' : 'Rematch'}
              </Words>
            </Play>
          )}
          {level && <NextLevel screen={screen} beaten={level} />}
          {onReview && <button onClick={onReview}>Review</button>}
          {screen.presence && openNext ? (
            <button key="next" aria-label="Next match" onClick={openNext}>
              Next
            </button>
          ) : (
            <button onClick={() => press({ type: 'LEAVE' })}>Quit</button>
          )}
        </div>
      </div>
    </dialog>
  );
}

function describeFeats(feats: Feats | undefined): string {
  if (!feats || feats.streak === 1) return feats?.isFewestShots ? 'Your fewest shots yet!' : '';
  return feats.isFewestShots
    ? `Fewest shots, ${feats.streak} in a row!`
    : `${feats.streak} wins in a row!`;
}

/** Begins the same game against the next level, if there is one, and makes that the chosen one. */
function NextLevel({
  screen: { view },
  beaten,
}: {
  screen: Screen;
  beaten: Level;
}): JSX.Element | null {
  const { session, press } = useSession();
  const [, choose] = useChoices();
  const computer = LEVELS.at(LEVELS.indexOf(beaten) + 1);
  if (!computer) return null;
  const start = (): void => {
    const options = { rules: view.rules, names: { p1: view.players.p1.name }, computer };
    if (!sessionScreenOf(session.getSnapshot()).isSettling) choose({ opponent: computer });
    press({ type: 'OPEN', source: { from: 'new', options } });
  };
  return <button className="primary" onClick={start}>{`Try ${capitalised(computer)}`}</button>;
}

/** Why a bot forfeited a game in the arena, for its author. */
export function FaultNotice({ screen, fault }: { screen: Screen; fault: Fault }): JSX.Element {
  const [, forfeit] = describeEnd(withNamesApart(screen));
  return (
    <Notice text={forfeit}>
      <div className="fault" role="region" aria-label="The cause" tabIndex={0}>
        <p>{fault.cause}</p>
        {evidenceOf(fault).map(({ label, text }) => (
          <div key={label}>
            <b>{label}</b>
            <pre translate="no">{text}</pre>
          </div>
        ))}
      </div>
    </Notice>
  );
}

/** Signal flags that fall over the whole screen, once. */
export function Confetti(): JSX.Element {
  return (
    <div className="confetti" aria-hidden>
      {Array.from({ length: CONFETTI }, (_, index) => {
        // Steps that share no factor with their range scatter the flags without any randomness.
        const style: CSSProperties = {
          left: `${(index * 37) % 100}%`,
          animationDelay: `${(index * 131) % 600}ms`,
          animationDuration: `${1300 + ((index * 293) % 700)}ms`,
        };
        return <i key={index} style={style} />;
      })}
    </div>
  );
}

function Cup(): JSX.Element {
  return (
    <svg className="emblem" viewBox="0 0 64 64" aria-hidden>
      <path className="handles" d={HANDLES} />
      <path className="cup" d={CUP} />
      <path className="star" d={STAR} />
    </svg>
  );
}

function Wreck(): JSX.Element {
  return (
    <svg className="emblem" viewBox="0 0 64 64" aria-hidden>
      <svg height="46">
        <path
          className="sinking"
          d={WARSHIP}
          transform="translate(-12 56) rotate(-38) scale(0.32)"
        />
      </svg>
      <path
        className="water"
        d="M2 48q5-5 10 0t10 0 10 0 10 0 10 0 10 0M12 57q5-5 10 0t10 0 10 0 10 0"
      />
    </svg>
  );
}
