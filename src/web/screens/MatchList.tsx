import type { JSX } from 'react';
import type { Entry, Listed } from '../../../machines/play/entry.js';
import { matchesPlayed, NO_SCORE, scoreAfter } from '../../../machines/play/score.js';
import { capitalised, counted, nameRules } from '../../play/words.js';
import { Dialog, useSession } from '../ui/controls.js';
import { download } from '../ui/store.js';
import { namesApart, Words } from '../ui/Words.js';

type Props = { matches: readonly Listed[]; toDelete: string | null };

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The matches that this browser keeps, newest first. */
export function MatchList({ matches, toDelete }: Props): JSX.Element | null {
  const { session, press } = useSession();
  const asked = matches.find(({ id }) => id === toDelete);
  if (matches.length === 0) return null;
  return (
    <section className="card matches">
      <h2>Your matches</h2>
      <ul>
        {matches.map((kept) => {
          const { id, entry } = kept;
          return (
            <li key={id}>
              <Label {...kept} />
              <div className="buttons">
                <button onClick={() => press({ type: 'DELETE', id })}>Delete</button>
                {entry.record && <button onClick={() => download(id)}>Download</button>}
                <button onClick={() => press({ type: 'OPEN', source: { from: 'store', id } })}>
                  <Words>{entry.summary.winner ? 'Replay' : 'Continue'}</Words>
                </button>
              </div>
            </li>
          );
        })}
      </ul>
      {asked && (
        <Dialog title="Delete this match?" onClose={() => session.send({ type: 'CANCEL' })}>
          <Label {...asked} />
          <p>
            {asked.entry.kind === 'remote' && asked.entry.seat
              ? 'It is removed from this browser for good, and with it your seat at the server.'
              : 'It is removed from this browser for good.'}
          </p>
          <div className="buttons">
            <button onClick={() => press({ type: 'CANCEL' })}>Cancel</button>
            <button className="primary" onClick={() => press({ type: 'CONFIRM' })}>
              Delete match
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}

/** Asks before a rematch that would leave a series' later results out of its score. */
export function ForkQuestion({ entry, sequel }: { entry: Entry; sequel: Listed }): JSX.Element {
  const { session, press } = useSession();
  const source = { from: 'store', id: sequel.id } as const;
  return (
    <Dialog title="This series has gone on" onClose={() => session.send({ type: 'CANCEL' })}>
      <Label {...sequel} />
      <p>{`A rematch from this earlier match would start again from ${scoreOf(entry)}, on this device.`}</p>
      <div className="buttons">
        <button onClick={() => press({ type: 'CANCEL' })}>Cancel</button>
        <button onClick={() => press({ type: 'CONFIRM' })}>Rematch from here</button>
        <button className="primary" onClick={() => press({ type: 'OPEN', source })}>
          Go to the latest
        </button>
      </div>
    </Dialog>
  );
}

/** All that tells one kept match from another. */
function Label({ entry, time }: Listed): JSX.Element {
  const { names, computer, rules, score = NO_SCORE } = entry.summary;
  const played = matchesPlayed(score);
  const setting = [
    rules && nameRules(rules),
    played > 0 && `match ${played + 1}, score ${scoreOf(entry)}`,
  ];
  return (
    <div className="label">
      <strong>
        <Words>{`${namesApart(names).p1} against ${namesApart(names).p2}${computer ? ` (${capitalised(computer)})` : ''}`}</Words>
      </strong>
      <p>
        <Words>{setting.filter(Boolean).join(' · ')}</Words>
      </p>
      <small>
        <Words>{`${progressOf(entry)} · ${WHEN.format(time)}`}</Words>
      </small>
    </div>
  );
}

function scoreOf({ summary: { score = NO_SCORE, winner } }: Entry): string {
  const { p1, p2 } = scoreAfter(score, winner);
  return `${p1}–${p2}`;
}

function progressOf(entry: Entry): string {
  const { names, phase, winner, turn, shots } = entry.summary;
  const where = entry.kind === 'remote' || entry.origin ? ', on two devices' : '';
  if (winner) return `${namesApart(names)[winner]} won${where}`;
  if (phase === 'setup') return `Placing${where}`;
  return `${turn ? `${namesApart(names)[turn]}'s turn, ` : ''}${counted(shots, 'shot')}${where}`;
}
