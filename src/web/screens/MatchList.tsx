import type { JSX } from 'react';
import type { Contact } from '../../connection/context.js';
import { keysOf } from '../../domain/input.js';
import { isUnderWay, waitOf, type Wait } from '../../session/inbox.js';
import type { SessionScreen } from '../../session/screen.js';
import {
  identityOf,
  matchesOf,
  sequelOf,
  type Entry,
  type StoredEntry,
} from '../../storage/entry.js';
import { counted } from '../../table/words.js';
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

const GROUPS: Readonly<Record<Wait, string>> = {
  here: 'Waiting for you',
  elsewhere: 'Waiting for others',
  nobody: 'Finished',
};

/** The series that this browser keeps, by whom their latest match waits for. */
export function MatchList({ screen }: { screen: SessionScreen }): JSX.Element | null {
  const { matches, toDelete } = screen;
  const asked = matches.find(({ id }) => id === toDelete);
  const latest = matches.filter(({ entry }) => !sequelOf(matches, identityOf(entry)));
  if (matches.length === 0) return null;
  return (
    <section className="card matches">
      <h2>Your matches</h2>
      {keysOf(GROUPS).map((wait) => {
        const group = latest.filter(({ entry }) => waitOf(entry) === wait);
        return (
          group.length > 0 && (
            <div key={wait} className={wait}>
              <h3>{GROUPS[wait]}</h3>
              <ul>
                {group.map((kept) => (
                  <Series key={kept.entry.series} kept={kept} screen={screen} />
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

/** A series' latest match with the score, which opens to the matches before it. */
function Series({ kept, screen }: { kept: StoredEntry; screen: SessionScreen }): JSX.Element {
  const { series } = kept.entry;
  const contact = screen.contacts[series];
  const earlier = matchesOf(screen.matches, series).slice(0, -1).reverse();
  return (
    <li>
      <Label kept={kept} />
      <Actions kept={kept} contact={contact} />
      {earlier.length > 0 && (
        <details>
          <summary>
            <Words>{counted(earlier.length, 'earlier match', 'earlier matches')}</Words>
          </summary>
          <ul>
            {earlier.map((each) => (
              <li key={each.id}>
                <Label kept={each} latest={kept.entry} />
                <Actions kept={each} contact={contact} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}

function Actions({ kept, contact }: { kept: StoredEntry; contact?: Contact }): JSX.Element {
  const { press } = useSession();
  const { id, entry } = kept;
  const isCutOff = entry.kind === 'remote' && (contact === 'lost' || entry.isGone);
  const from = isCutOff && entry.record ? 'record' : 'store';
  return (
    <>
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
    </>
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
  const { problem, isResigning } = screen;
  const mayResign = isUnderWay(kept.entry);
  const resign = kept.entry.summary.isSeatFree ? 'Withdraw and delete' : 'Resign and delete';
  return (
    <Dialog title="Delete this match?" onClose={() => session.send({ type: 'CANCEL' })}>
      <Label kept={kept} />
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
      <Label kept={sequel} />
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

/** A match that is shown under the `latest` of its series is named by its number. */
function Label({ kept, latest }: { kept: StoredEntry; latest?: Entry }): JSX.Element {
  const { entry } = kept;
  const { number } = identityOf(entry);
  return (
    <div className="label">
      <strong>
        <Words>{latest ? `Match ${number}` : describePlayers(entry)}</Words>
        {(latest ?? number > 1) && (
          <span className="score">
            <span className="spoken">, score </span>
            <Words>{describeSeriesScore(entry, latest)}</Words>
          </span>
        )}
      </strong>
      <p>
        <Words>{describeProgress(entry, latest)}</Words>
      </p>
      <small>
        <Words>{describeSetting(kept)}</Words>
      </small>
    </div>
  );
}
