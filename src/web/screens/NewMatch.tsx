import { useRef, useState, type InputHTMLAttributes, type JSX } from 'react';
import { andThen, type Result } from '../../domain/result.js';
import { Heading } from '../Heading.js';
import type { Session } from '../session.js';
import { optionsOf, presetChoices, type Choices } from './choices.js';
import { Options } from './Options.js';
import { Seascape } from './Seascape.js';

type Props = { session: Session; choices: Choices; onChange: (choices: Choices) => void };
type TextField = 'p1' | 'p2' | 'rows' | 'columns' | 'fleet';

const OPPONENTS = {
  friend: ['A friend', 'On this device'],
  easy: ['Easy', 'Computer'],
  medium: ['Medium', 'Computer'],
  hard: ['Hard', 'Computer'],
} as const;

const RULES = {
  classic: ['Classic', 'Five ships, which may touch'],
  house: ['House', 'Five ships, kept apart'],
  duel: ['Duel', 'One cruiser each'],
  russian: ['Russian', 'Ten small ships, kept apart; hit and fire again'],
  german: ['German', 'Ten large ships, kept apart; hit and fire again'],
  box: ['Box', 'A hit names its ship'],
  salvo: ['Salvo', 'A shot for each ship afloat'],
  custom: ['Custom', 'Your own board, fleet and rules'],
} as const;

const TOUCHING = { allowed: ['Allowed'], corners: ['At corners'], never: ['Never'] } as const;
const TURNS = {
  alternate: ['Alternate'],
  againOnHit: ['Again on a hit'],
  salvo: ['Salvo'],
} as const;

/** The first screen: who plays, and by which rules. */
export function NewMatch({ session, choices, onChange }: Props): JSX.Element {
  const [problem, setProblem] = useState('');
  const picker = useRef<HTMLInputElement>(null);
  const report = (result: Result<unknown>): void =>
    setProblem(result.ok ? '' : result.error.message);
  const change = (fields: Partial<Choices>): void => {
    setProblem('');
    onChange({ ...choices, ...fields });
  };
  const field = (
    name: TextField,
    label: string,
    attributes?: InputHTMLAttributes<HTMLInputElement>,
  ): JSX.Element => (
    <label>
      {label}
      <input
        value={choices[name]}
        autoComplete="off"
        onChange={({ target }) => change({ [name]: target.value })}
        {...attributes}
      />
    </label>
  );

  return (
    <form
      className="card new-match"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        report(andThen(optionsOf(choices), (options) => session.start(options)));
      }}
    >
      <Seascape />
      <Heading>New match</Heading>
      <Options
        legend="Opponent"
        options={OPPONENTS}
        value={choices.opponent}
        onChange={(opponent) => change({ opponent })}
      />
      <div className="fields">
        {field('p1', choices.opponent === 'friend' ? 'First player' : 'Your name', {
          placeholder: 'Player 1',
        })}
        {choices.opponent === 'friend' && field('p2', 'Second player', { placeholder: 'Player 2' })}
      </div>
      <Options
        legend="Rules"
        options={RULES}
        value={choices.preset}
        onChange={(preset) => change(preset === 'custom' ? { preset } : presetChoices(preset))}
      />
      {choices.preset === 'custom' && (
        <>
          <div className="fields">
            {field('rows', 'Rows', { type: 'number' })}
            {field('columns', 'Columns', { type: 'number' })}
            {field('fleet', 'Ship lengths')}
          </div>
          <Options
            legend="Touching"
            options={TOUCHING}
            value={choices.touching}
            onChange={(touching) => change({ touching })}
          />
          <Options
            legend="Turns"
            options={TURNS}
            value={choices.turn}
            onChange={(turn) => change({ turn })}
          />
        </>
      )}
      <footer>
        <p className="refusal" role="alert">
          {problem}
        </p>
        <div className="buttons">
          <button type="button" onClick={() => picker.current?.click()}>
            Open a saved match
          </button>
          <button className="primary">Start</button>
        </div>
      </footer>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          const file = target.files?.item(0);
          if (file)
            session.open(file).then(report, () => setProblem('That file could not be read.'));
          target.value = '';
        }}
      />
    </form>
  );
}
