import { useState, type JSX } from 'react';
import { andThen } from '../../domain/result.js';
import { checkOptions } from '../../session/open.js';
import { capitalised, describeGiveaway } from '../../table/words.js';
import { Dialog } from '../ui/controls.js';
import { Field, Radios } from '../ui/fields.js';
import { Words } from '../ui/Words.js';
import { optionsOf, withPreset, type Choices, type Chooser } from './choices.js';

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

type Props = { chooser: Chooser; onClose: () => void };

/** The names, the rules and the letters of new matches. Done stays until they can work. */
export function Options({ chooser: [choices, choose], onClose }: Props): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const change = (fields: Partial<Choices>): void => {
    setProblem(undefined);
    choose(fields);
  };
  const bind = <K extends keyof Choices>(
    name: K,
    more?: Partial<Choices>,
  ): { name: K; value: Choices[K]; onChange: (value: Choices[K]) => void } => ({
    name,
    value: choices[name],
    onChange: (value) => change({ [name]: value, ...more }),
  });
  const own = { isOwn: true };
  const giveaway = choices.preset === 'custom' && describeGiveaway(choices);

  return (
    <Dialog title="Rules and names" onClose={onClose}>
      <form
        className="options"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          const options = andThen(optionsOf(choices, 'friend'), checkOptions);
          if (options.ok) onClose();
          else setProblem(options.error.message);
        }}
      >
        <div className="form">
          <div className="fields">
            <Field label="Your name" placeholder="Player 1" {...bind('p1')} />
            <Field label="A friend here" placeholder="Player 2" {...bind('p2')} />
          </div>
          <Radios
            legend="Rules"
            titles={RULES}
            {...bind('preset')}
            onChange={(preset) => change(withPreset(choices, preset))}
          />
          <p className="about" aria-live="polite">
            <Words>{ABOUT[choices.preset]}</Words>
          </p>
          {choices.preset === 'custom' && (
            <>
              <div className="fields">
                <Field label="Rows" type="number" {...bind('rows', own)} />
                <Field label="Columns" type="number" {...bind('columns', own)} />
                <Field label="Ship lengths" {...bind('fleet', own)} />
              </div>
              <Radios legend="Touching" titles={TOUCHING} {...bind('touching', own)} />
              <Radios legend="Turns" titles={TURNS} {...bind('turn', own)} />
              <Radios legend="Hits" titles={HITS} {...bind('hits', own)} />
              <Radios legend="When a ship sinks" titles={SINKINGS} {...bind('sinking', own)} />
            </>
          )}
          <Radios legend="Letters" titles={NOTATIONS} {...bind('notation')} />
        </div>
        <div className="buttons">
          <div>
            <p role="status">
              <Words>{giveaway ? `${capitalised(giveaway)}.` : null}</Words>
            </p>
            <p className="refusal" role="alert">
              <Words>{problem}</Words>
            </p>
          </div>
          {/* A field that took the focus would raise a phone's keyboard over the rules. */}
          <button className="primary" autoFocus>
            Done
          </button>
        </div>
      </form>
    </Dialog>
  );
}
