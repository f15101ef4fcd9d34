import type { JSX } from 'react';
import type { Contact } from '../../connection/context.js';
import { keysOf } from '../../domain/input.js';
import { isUnderWay, waitOf, type Wait } from '../../session/inbox.js';
import type { SessionScreen } from '../../session/screen.js';
import type { Entry, StoredEntry } from '../../storage/entry.js';
import { Dialog, useSession } from '../ui/controls.js';
import { download } from '../ui/store.js';
import { Words } from '../ui/Words.js';
import {
  describeCheck,
  describeDeletion,
  describePlayers,
  describeProgress,
  describeSeriesScore,
  describeSetting,
} from './listWords.js';

type Among = { kept: StoredEntry; matches: readonly StoredEntry[] };

const GROUPS: Readonly<Record<Wait, string>> = {
  here: 'Waiting for you',
  elsewhere: 'Waiting for others',
  nobody: 'Finished',
};

/** The matches that this browser keeps, by whom they wait for. */
export function MatchList({ screen }: { screen: SessionScreen }): JSX.Element | null {
  const { matches, contacts, toDelete } = screen;
  const asked = matches.find(({ id }) => id === toDelete);
  if (matches.length === 0) return null;
  return (
    <section className="card matches">
      <h2>Your matches</h2>
      {keysOf(GROUPS).map((wait) => {
        const group = matches.filter(({ entry }) => waitOf(entry) === wait);
        return (
          group.length > 0 && (
            <div key={wait} className={wait}>
              <h3>{GROUPS[wait]}</h3>
              <ul>
                {group.map((kept) => (
                  <Row
                    key={kept.id}
                    kept={kept}
                    matches={matches}
                    contact={contacts[kept.entry.series]}
                  />
                ))}
              </ul>
            </div>
          )
        );
      })}
      {asked && <DeleteQuestion kept={asked} screen={screen} />}
    </section>
  );
}

function Row({ kept, matches, contact }: Among & { contact?: Contact }): JSX.Element {
  const { press } = useSession();
  const { id, entry } = kept;
  const isCutOff = entry.kind === 'remote' && (contact === 'lost' || entry.isGone);
  const from = isCutOff && entry.record ? 'record' : 'store';
  return (
    <li>
      <Label kept={kept} matches={matches} />
      {entry.kind === 'remote' && (
        <small className={isCutOff ? 'check refusal' : 'check'}>
          <Words>{describeCheck(entry, contact)}</Words>
        </small>
      )}
      <div className="buttons">
        <button onClick={() => press({ type: 'DELETE', id })}>Delete</button>
        {entry.record && <button onClick={() => download(id)}>Download</button>}
        <button
          className={waitOf(entry) === 'here' ? 'open primary' : 'open'}
          onClick={() => press({ type: 'OPEN', source: { from, id } })}
        >
          <Words>
            {waitOf(entry) !== 'nobody' ? 'Continue' : entry.record ? 'Replay' : 'Open'}
          </Words>
        </button>
      </div>
    </li>
  );
}

/** A friend would wait for ever for a seat that is only deleted, so giving the match up is offered first. */
function DeleteQuestion({
  kept,
  screen,
}: {
  kept: StoredEntry;
  screen: SessionScreen;
}): JSX.Element {
  const { session, press } = useSession();
  const { matches, problem, isResigning } = screen;
  const mayResign = isUnderWay(kept.entry);
  const resign = kept.entry.summary.isSeatFree ? 'Withdraw and delete' : 'Resign and delete';
  return (
    <Dialog title="Delete this match?" onClose={() => session.send({ type: 'CANCEL' })}>
      <Label kept={kept} matches={matches} />
      <p>
        <Words>{describeDeletion(kept.entry)}</Words>
      </p>
      <p className="refusal" role="alert">
        <Words>{problem}</Words>
      </p>
      <div className="buttons">
        <button onClick={() => press({ type: 'CANCEL' })}>Cancel</button>
        <button
          className={mayResign ? undefined : 'primary'}
          onClick={() => press({ type: 'CONFIRM' })}
        >
          <Words>{mayResign ? 'Only remove it here' : 'Delete match'}</Words>
        </button>
        {mayResign && (
          <button
            className="primary"
            aria-disabled={isResigning || undefined}
            onClick={() => press({ type: 'RESIGN' })}
          >
            <Words>{resign}</Words>
          </button>
        )}
      </div>
    </Dialog>
  );
}

/** Asks before a rematch that would leave a series' later results out of its score. */
export function ForkQuestion({
  entry,
  sequel,
}: {
  entry: Entry;
  sequel: StoredEntry;
}): JSX.Element {
  const { session, press } = useSession();
  const source = { from: 'store', id: sequel.id } as const;
  return (
    <Dialog title="This series has gone on" onClose={() => session.send({ type: 'CANCEL' })}>
      <Label kept={sequel} matches={[]} />
      <p>{`A rematch from this earlier match would start again from ${describeSeriesScore(entry)}, on this device.`}</p>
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

function Label({ kept, matches }: Among): JSX.Element {
  return (
    <div className="label">
      <strong>
        <Words>{describePlayers(kept.entry)}</Words>
      </strong>
      <p>
        <Words>{describeProgress(kept.entry)}</Words>
      </p>
      <small>
        <Words>{describeSetting(kept, matches)}</Words>
      </small>
    </div>
  );
}
