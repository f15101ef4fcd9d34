import type { JSX } from 'react';
import { presetOf } from '../../domain/rules.js';
import { isWithdrawn } from '../../referee/report.js';
import type { Screen } from '../../table/screen.js';
import { capitalised, describeRules, describeScore, describeShot } from '../../table/words.js';
import { Dialog } from '../ui/controls.js';
import { useSoundSwitch } from '../ui/sound.js';
import { download } from '../ui/store.js';
import { withNamesApart, Words } from '../ui/Words.js';

type Props = { screen: Screen; id: string; onClose: () => void };

/** What does not fit beside the grids: the rules, every shot so far, the sound and a copy to keep. */
export function Details({ screen, id, onClose }: Props): JSX.Element {
  const told = withNamesApart(screen);
  const { view, shots } = told;
  const [hasSound, switchSound] = useSoundSwitch();
  const fleet = view.rules.fleet.map(({ name, length }) => `${name} (${length})`).join(', ');
  return (
    <Dialog title={`${capitalised(presetOf(view.rules) ?? 'custom')} rules`} onClose={onClose}>
      <div className="details" role="region" aria-label="Rules and shots" tabIndex={0}>
        <p>{`${describeRules(view.rules)}. The fleet: ${fleet}.`}</p>
        <h3>
          <Words>{shots.length > 0 ? 'Shots, the latest first' : 'No shots yet'}</Words>
        </h3>
        <Words>{describeScore(told)}</Words>
        <ol reversed>
          {shots
            .map((shot, index) => (
              <li key={index} className={`news ${shot.outcome}`}>
                <Words>{describeShot(view, shot)}</Words>
              </li>
            ))
            .reverse()}
        </ol>
      </div>
      <div className="buttons">
        <label className="switch">
          <input
            type="checkbox"
            role="switch"
            checked={hasSound}
            onChange={({ target }) => switchSound(target.checked)}
          />
          <span>Sound</span>
        </label>
        {(!screen.presence || (view.winner && !isWithdrawn(screen))) && (
          <button onClick={() => download(id)}>Download</button>
        )}
        <button className="primary" onClick={onClose}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
