import { useId, useRef, useState, type JSX } from 'react';
import { parseServer } from '../../connection/link.js';
import { andThen } from '../../domain/result.js';
import { resultsAgainst } from '../../session/achievements.js';
import { matchToContinue } from '../../session/inbox.js';
import { checkOptions } from '../../session/open.js';
import type { SessionScreen } from '../../session/screen.js';
import { fileSource } from '../../session/source.js';
import type { StoredEntry } from '../../storage/entry.js';
import { capitalised } from '../../table/words.js';
import { Heading, useSession } from '../ui/controls.js';
import { Radios } from '../ui/fields.js';
import { Icon, type IconName } from '../ui/Icon.js';
import { Words } from '../ui/Words.js';
import {
  optionsOf,
  rulesOf,
  useChoices,
  type Choices,
  type Chooser,
  type Opponent,
} from './choices.js';
import { Seascape } from './Curtain.js';
import { describePlayers, describeProgress } from './listWords.js';
import { Options } from './Options.js';
import { LinkQuestion, NameQuestion } from './Questions.js';
import { SERVER_MARK } from './Share.js';

const LEVELS = { easy: 'Easy', medium: 'Medium', hard: 'Hard', expert: 'Expert' };

/** The first screen: the match to go on with, and whom to play. Everything else is behind one press. */
export function Home({ screen }: { screen: SessionScreen }): JSX.Element {
  const { matches, source, problem, isSettling } = screen;
  const { session, press } = useSession();
  const [choices, choose] = useChoices();
  const [dialog, openDialog] = useState<'options' | 'name' | 'link'>();
  const [misreading, setMisreading] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const next = matchToContinue(matches);
  const isInviting = source?.from === 'new' && source.server !== undefined;

  const change = (fields: Partial<Choices>): void => {
    setMisreading(undefined);
    session.send({ type: 'CANCEL' });
    choose(fields);
  };
  const chooser: Chooser = [choices, change];
  const start = (against: Opponent): void => {
    const options = andThen(optionsOf(choices, against), checkOptions);
    const server = against === 'guest' ? parseServer(location.href) : undefined;
    setMisreading(options.ok ? undefined : `${options.error.message} See Rules and names.`);
    if (options.ok)
      press({ type: 'OPEN', source: { from: 'new', options: options.value, server } });
  };
  const ask = (which: typeof dialog): void => (isSettling ? undefined : openDialog(which));
  const close = (): void => openDialog(undefined);

  return (
    <>
      <section className="card home">
        <div className="scene">
          <Seascape />
          <p aria-hidden translate="no">
            Battleship
          </p>
          <Heading>New match</Heading>
        </div>

        <div className="menu">
          <p className="refusal" role="alert">
            <Words>{misreading ?? (screen.toDelete ? null : problem)}</Words>
          </p>
          {next && <Continue {...next} />}
          <div className="computer">
            <Way
              icon="computer"
              title="Play the computer"
              detail={describeResults(matches, choices)}
              isMain
              onClick={() => start('computer')}
            />
            <Radios
              name="level"
              legend="The computer's level"
              titles={LEVELS}
              value={choices.opponent}
              onChange={(opponent) => change({ opponent })}
            />
          </div>
          <Way icon="friends" title="Play a friend here" onClick={() => start('friend')} />
          {SERVER_MARK !== undefined && (
            <Way
              icon="link"
              title={isInviting ? 'Making the link…' : 'Invite a friend by link'}
              onClick={() => (choices.p1.trim() ? start('guest') : ask('name'))}
            />
          )}
          <footer>
            <button
              aria-label="Rules and names"
              aria-haspopup="dialog"
              onClick={() => ask('options')}
            >
              <span>Rules and names</span>{' '}
              <small>
                <Words>{capitalised(choices.preset)}</Words>
              </small>
            </button>
            <button aria-haspopup="dialog" onClick={() => ask('link')}>
              <span>Paste a link</span>
            </button>
            <button onClick={() => picker.current?.click()}>
              <span>Open a saved match</span>
            </button>
          </footer>
        </div>
      </section>

      {dialog === 'options' && <Options chooser={chooser} onClose={close} />}
      {dialog === 'link' && <LinkQuestion onClose={close} />}
      {dialog === 'name' && (
        <NameQuestion
          chooser={chooser}
          onClose={close}
          onInvite={() => {
            start('guest');
            close();
          }}
        />
      )}
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          const file = target.files?.item(0);
          if (file) {
            fileSource(file).then(
              (picked) => session.send({ type: 'OPEN', source: picked }),
              () => setMisreading(`${file.name} could not be read.`),
            );
          }
          setMisreading(undefined);
          target.value = '';
        }}
      />
    </>
  );
}

/** How the player has done against the chosen level, under the chosen rules. */
function describeResults(matches: readonly StoredEntry[], choices: Choices): string | undefined {
  const rules = rulesOf(choices);
  if (!rules.ok) return undefined;
  const { wins, losses } = resultsAgainst(matches, rules.value, choices.opponent);
  return wins + losses > 0
    ? `Against ${LEVELS[choices.opponent]}: ${wins} won, ${losses} lost`
    : undefined;
}

type WayProps = {
  icon: IconName;
  title: string;
  detail?: string;
  isMain?: boolean;
  onClick: () => void;
};

function Way({ icon, title, detail, isMain, onClick }: WayProps): JSX.Element {
  const detailId = useId();
  return (
    <button
      className={isMain ? 'way primary' : 'way'}
      aria-label={title}
      aria-describedby={detailId}
      onClick={onClick}
    >
      <Icon name={icon} />
      <span>
        <Words>{title}</Words>
        <small id={detailId}>
          <Words>{detail}</Words>
        </small>
      </span>
    </button>
  );
}

function Continue({ id, entry }: StoredEntry): JSX.Element {
  const { press } = useSession();
  return (
    <button
      className="way resume"
      onClick={() => press({ type: 'OPEN', source: { from: 'store', id } })}
    >
      <Icon name="play" />
      <span>
        <strong>
          <Words>{`Continue: ${describeProgress(entry)}`}</Words>
        </strong>{' '}
        <small>
          <Words>{describePlayers(entry)}</Words>
        </small>
      </span>
    </button>
  );
}
