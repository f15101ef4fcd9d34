import { useLayoutEffect, useRef, useState, type InputHTMLAttributes, type JSX } from 'react';
import { keysOf } from '../../domain/input.js';
import { parseServer } from '../../play/link.js';
import { fileSource } from '../../play/source.js';
import { Heading, useSession } from '../ui/controls.js';
import { Words } from '../ui/Words.js';
import { optionsOf, remember, rememberedChoices, withPreset, type Choices } from './choices.js';
import { Seascape } from './Curtain.js';
import { SERVER_MARK } from './Share.js';

type TextField = 'p1' | 'p2' | 'rows' | 'columns' | 'fleet';

const HERE = { friend: 'A friend here' };
const COMPUTERS = { easy: 'Easy', medium: 'Medium', hard: 'Hard', expert: 'Expert' };
const OPPONENTS = {
  ...HERE,
  ...(SERVER_MARK !== undefined && { invite: 'Invite a friend' }),
  ...COMPUTERS,
};

const RULES: Readonly<Record<Choices['preset'], string>> = {
  classic: 'Classic',
  box: 'Box',
  salvo: 'Salvo',
  volley: 'Volley',
  house: 'House',
  duel: 'Duel',
  russian: 'Russian',
  german: 'German',
  custom: 'Custom',
};
const ABOUT: Readonly<Record<Choices['preset'], string>> = {
  classic:
    'Five ships each, which may touch. You take one shot a turn, and hear miss, hit or sunk.',
  box: 'As in the boxed game: like Classic, but every hit tells you which ship you struck.',
  salvo: 'Each turn you fire once for every ship you still have afloat. Hits name their ship.',
  volley: 'The 1967 Salvo: call a shot for every ship you have afloat, then hear them all at once.',
  house: 'Like Classic, but ships may not touch, so the water round a sunk ship is ruled out.',
  duel: 'One three-cell cruiser each, and one shot a turn. A quick game.',
  russian: 'Ten small ships, four of a single cell, which may not touch. Hit, and you fire again.',
  german: 'Ten large ships, which may not touch, on a crowded sea. Hit, and you fire again.',
  custom: 'Your own board, fleet and rules, such as ships that sink in silence.',
};
const TOUCHING = { allowed: 'Allowed', corners: 'At corners', never: 'Never' };
const TURNS: Readonly<Record<Choices['turn'], string>> = {
  alternate: 'Alternate',
  againOnHit: 'Again on a hit',
  salvo: 'Salvo',
  volley: 'Volley',
};
const HITS = { unnamed: 'Just "hit"', named: 'Name the ship' };
const SINKINGS = { announced: 'Say "sunk"', silent: 'Say nothing' };
const NOTATIONS = { rowLetters: 'A–J down', columnLetters: 'A–J across', cyrillic: 'Cyrillic А–К' };

/** The first screen: who plays, and by which rules. */
export function NewMatch({
  problem,
  isStarting,
}: {
  problem: string | null;
  isStarting: boolean;
}): JSX.Element {
  const { session, press } = useSession();
  const [stored, setChoices] = useState(rememberedChoices);
  const choices: Choices =
    stored.opponent in OPPONENTS ? stored : { ...stored, opponent: 'friend' };
  const [misreading, setMisreading] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => remember(stored), [stored]);

  const change = (fields: Partial<Choices>): void => {
    setMisreading(undefined);
    setChoices((before) => ({ ...before, ...fields }));
    session.send({ type: 'CANCEL' });
  };
  const start = (): void => {
    const options = optionsOf(choices);
    const server = choices.opponent === 'invite' ? parseServer(location.href) : undefined;
    if (options.ok)
      press({ type: 'OPEN', source: { from: 'new', options: options.value, server } });
    else setMisreading(options.error.message);
  };

  const field = (
    name: TextField,
    label: string,
    more?: InputHTMLAttributes<HTMLInputElement>,
  ): JSX.Element => (
    <label>
      <span>
        <Words>{label}</Words>
      </span>
      <input
        value={choices[name]}
        autoComplete="off"
        onChange={({ target }) => change({ [name]: target.value })}
        {...more}
      />
    </label>
  );
  const options = <K extends Exclude<keyof Choices, 'isOwn'>>(
    name: K,
    legend: string,
    titles: Readonly<Partial<Record<Choices[K], string>>>,
    fieldsFor = (value: Choices[K]): Partial<Choices> => ({ [name]: value }),
  ): JSX.Element => (
    <fieldset className={name}>
      <legend>{legend}</legend>
      {keysOf<Choices[K]>(titles).map((value) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            value={value}
            checked={value === choices[name]}
            onChange={() => change(fieldsFor(value))}
          />
          {titles[value]}
        </label>
      ))}
    </fieldset>
  );

  return (
    <form
      className="card new-match"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        start();
      }}
    >
      <Seascape />
      <Heading>New match</Heading>
      <div className="form">
        <div>
          {options('opponent', 'Opponent: a person, or the computer', OPPONENTS)}
          <div className="fields">
            {field('p1', choices.opponent === 'friend' ? 'First player' : 'Your name', {
              placeholder: 'Player 1',
            })}
            {choices.opponent === 'friend' &&
              field('p2', 'Second player', { placeholder: 'Player 2' })}
          </div>
        </div>
        <div>
          {options('preset', 'Rules', RULES, (preset) => withPreset(choices, preset))}
          <p className="about" aria-live="polite">
            <Words>{ABOUT[choices.preset]}</Words>
          </p>
        </div>
        {choices.preset === 'custom' && (
          <div className="custom" onChange={() => change({ isOwn: true })}>
            <div className="fields">
              {field('rows', 'Rows', { type: 'number' })}
              {field('columns', 'Columns', { type: 'number' })}
              {field('fleet', 'Ship lengths')}
            </div>
            {options('touching', 'Touching', TOUCHING)}
            {options('turn', 'Turns', TURNS)}
            {options('hits', 'Hits', HITS)}
            {options('sinking', 'When a ship sinks', SINKINGS)}
          </div>
        )}
        {options('notation', 'Letters', NOTATIONS)}
      </div>
      <footer>
        <p className="refusal" role="alert">
          <Words>{misreading ?? problem}</Words>
        </p>
        <div className="buttons">
          <button type="button" onClick={() => picker.current?.click()}>
            Open a saved match
          </button>
          <button className="primary" aria-disabled={isStarting || undefined}>
            <Words>{isStarting ? 'Starting…' : 'Start'}</Words>
          </button>
        </div>
      </footer>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          const file = target.files?.item(0);
          if (file) {
            fileSource(file).then(
              (source) => session.send({ type: 'OPEN', source }),
              () => setMisreading(`${file.name} could not be read.`),
            );
          }
          setMisreading(undefined);
          target.value = '';
        }}
      />
    </form>
  );
}
