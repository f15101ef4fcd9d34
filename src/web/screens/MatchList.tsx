import type { JSX } from 'react';
import { counted } from '../../table/words.js';
import type { Entry, Listed } from '../../domain/entry.js';
import { Dialog, useSession } from '../controls.js';

type Props = { matches: readonly Listed[]; toDelete: string | null };

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The matches that this browser keeps, newest first. */
export function MatchList({ matches, toDelete }: Props): JSX.Element | null {
  const { session, press } = useSession();
  const asked = matches.find(({ id }) => id === toDelete)?.entry;
  const cancel = (): void => session.send({ type: 'CANCEL' });
  if (matches.length === 0) return null;
  return (
    <section className="card matches">
      <h2>Your matches</h2>
      <ul>
        {matches.map(({ id, entry: match, time }) => (
          <li key={id} aria-label={titleOf(match)}>
            <strong>{titleOf(match)}</strong>
            <small>
              {progressOf(match)} · {WHEN.format(time)}
            </small>
            <div className="buttons">
              <button onClick={() => press({ type: 'DELETE', id })}>Delete</button>
              {match.record && <button onClick={() => download(match, time)}>Download</button>}
              <button onClick={() => press({ type: 'OPEN', source: { from: 'store', id } })}>
                {match.summary.winner ? 'Replay' : 'Continue'}
              </button>
            </div>
          </li>
        ))}
      </ul>
      {asked && (
        <Dialog title="Delete this match?" onClose={cancel}>
          <p>
            {titleOf(asked)} is removed from this browser for good
            {asked.kind === 'remote' && asked.seat ? ', and with it your seat at the server.' : '.'}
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

/** Hands a match's record to the browser, named for the players and the day it was last played. */
export function download({ record = '', summary: { names } }: Entry, time = Date.now()): void {
  const day = new Date(time - new Date(time).getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 10);
  const name = `battleship ${names.p1} vs ${names.p2} ${day}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-');
  const link = document.createElement('a');
  link.href = `data:application/json;charset=utf-8,${encodeURIComponent(record)}`;
  link.download = `${name}.json`;
  link.click();
}

function titleOf({ summary: { names } }: Entry): string {
  return `${names.p1} against ${names.p2}`;
}

function progressOf({ kind, summary: { names, phase, winner, shots } }: Entry): string {
  const progress = phase === 'setup' ? 'Placing' : counted(shots, 'shot');
  const where = kind === 'remote' ? ', on two devices' : '';
  return (winner ? `${names[winner]} won` : progress) + where;
}
