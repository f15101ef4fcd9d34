import type { JSX } from 'react';
import { capitalised } from '../../table/words.js';
import { Words } from '../ui/Words.js';

/** The charts that the panel can show. */
export type Chart = 'session' | 'table' | 'placing' | 'referee' | 'connection' | 'match' | 'ship';

type Props = { chosen: Chart; isRemote: boolean; onChoose: (chart: Chart) => void };

/** Which actor runs which. Each is a button that shows its chart. */
export function Tree({ chosen, isRemote, onChoose }: Props): JSX.Element {
  const branch = (chart: Chart, ...children: JSX.Element[]): JSX.Element => (
    <li key={chart} className={isRemote && chart === 'match' ? 'on-server' : undefined}>
      <button aria-pressed={chart === chosen} onClick={() => onChoose(chart)}>
        {chart === 'ship' ? 'Ships' : capitalised(chart)}
      </button>
      {children.length > 0 && <ul>{children}</ul>}
    </li>
  );
  const match = branch('match', branch('ship'));
  return (
    <nav className="tree" aria-label="Actors">
      <ul>
        {branch(
          'session',
          branch('table', branch(isRemote ? 'connection' : 'referee', match), branch('placing')),
        )}
      </ul>
      <small>
        <Words>
          {isRemote
            ? 'The dashed ones run on the server.'
            : 'Each runs the child actors on its right.'}
        </Words>
      </small>
    </nav>
  );
}
