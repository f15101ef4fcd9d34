import type { JSX } from 'react';
import { CODE } from './explainer/sentences.js';
import { Sentence } from './Sentence.js';

/** Each word of the field, what it means, and its example from this game, with the chart's names in backticks. */
const TERMS = {
  State:
    'A box: a situation that an actor can be in. The filled one is active. In `p1` it is the turn of player 1.',
  Event:
    'Something that happens, and is sent to an actor. A shot is the event `FIRE`. An arrow, or transition, says where an event leads; ↻ marks one that stays.',
  Guard:
    'A yes-or-no question in [brackets]. A transition is taken only on a yes, so `isLegal` keeps a shot out of turn from counting. [else] marks the one that is taken when the others say no.',
  Action: 'What a transition does as it is taken. `resolveShots` marks the shot on the board.',
  always:
    'A transition that waits for no event, and is taken as soon as its guard says yes. `aFleetIsSunk` ends the battle like that.',
  'Final state':
    'A box with a double border, where an actor stops for good. After `won`, the match takes no more shots.',
  'Child actor':
    'A running chart, or actor, that another has started. It has a state of its own, and is reached only by events. The match runs one for each ship, and sends it `HIT`.',
};

/** The words that the charts are read with. */
export function Key(): JSX.Element {
  return (
    <dl className="key">
      {Object.entries(TERMS).map(([term, meaning]) => (
        <div key={term}>
          <dt>{term}</dt>{' '}
          <dd>
            <Sentence>{meaning.replaceAll('`', CODE)}</Sentence>
          </dd>
        </div>
      ))}
    </dl>
  );
}
