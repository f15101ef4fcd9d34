import * as v from 'valibot';
import { createActor, fromTransition, type InspectionEvent } from 'xstate';
import { formatCell } from '../../domain/coordinate.js';
import { ifStorageWorks, storageKey } from '../../storage/browserStore.js';
import type { Answer, TableInput } from '../../table/screenOf.js';

const KEY = storageKey('journal');
const KEPT_ENTRIES = 30;

const schema = v.object({ matchId: v.string(), shots: v.number(), entries: v.array(v.string()) });

type Journal = v.InferOutput<typeof schema>;
type Heard = { type: 'OPENED'; id: string } | TableInput | Answer;

/** The latest events of this tab's table, newest first, in words that hold no secret. */
export const journal = createActor(
  fromTransition(
    (before: Journal, event: Heard): Journal => {
      if (event.type === 'OPENED') {
        return event.id === before.matchId ? before : { matchId: event.id, shots: 0, entries: [] };
      }
      const shots = event.type === 'REPORT' ? event.report.shots.length : before.shots;
      const entries = [...describe(event, before.shots).reverse(), ...before.entries];
      return { ...before, shots, entries: entries.slice(0, KEPT_ENTRIES) };
    },
    ifStorageWorks(() => v.parse(schema, JSON.parse(sessionStorage.getItem(KEY) ?? ''))) ?? {
      matchId: '',
      shots: 0,
      entries: [],
    },
  ),
);
journal.subscribe(({ context }) => {
  ifStorageWorks(() => sessionStorage.setItem(KEY, JSON.stringify(context)));
});
journal.start();

/** The session's `inspect` option: it hears which match is opened, and all that its table is told. */
export function noteEvent(inspected: InspectionEvent): void {
  if (inspected.type !== '@xstate.event') return;
  const { actorRef, event } = inspected;
  if (event.type === 'NOTE_OPEN' && event.id)
    journal.send({ type: 'OPENED', id: String(event.id) });
  const isForTable = 'id' in actorRef && actorRef.id === 'table';
  if (isForTable && !event.type.startsWith('xstate.')) journal.send(event as Heard);
}

function describe(event: TableInput | Answer, shotsBefore: number): string[] {
  switch (event.type) {
    case 'REPORT': {
      const { shots, view } = event.report;
      return shots
        .slice(Math.max(shotsBefore, shots.length - KEPT_ENTRIES))
        .map(({ by, at, outcome }) => `FIRE ${by} ${formatCell(view.rules, at)} → ${outcome}`);
    }
    // A refusal's message can tell where a ship lies.
    case 'REFUSED':
      return [`refused, ${event.refusal.code}`];
    case 'ACCEPTED':
    case 'SHOWN':
    case 'CONTACT':
      return [];
    default:
      return [event.type];
  }
}
