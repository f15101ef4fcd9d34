import { createInspector } from '@statelyai/inspect';
import {
  Actor,
  type AnyActorRef,
  type AnyStateMachine,
  type InspectionEvent,
  type Snapshot,
} from 'xstate';

// The library's browser inspector is not used. It posts to whatever origin its window then holds,
// takes any window's word that it has connected, and sends from idle callbacks, which a hidden tab
// can put off for half a minute.

const ADDRESS = new URL('https://stately.ai/inspect');
/** Deep enough for a chart's innermost transitions. */
const DEPTH = 20;

/** The charts that may be sent. The session holds the other matches, and a connection a seat's token. */
const CHARTS = ['table', 'placing', 'referee', 'match', 'ship'];

/** The actors of the present match by name, if it is on this device, for an inspector that connects later. */
const actors = new Map<string, AnyActorRef>();
let isOnThisDevice = false;
let connected: Window | undefined;
let listening = new AbortController();

const inspector = createInspector(
  {
    send(message) {
      const name = [...actors].find(([, { sessionId }]) => sessionId === message.sessionId)?.[0];
      const plain: unknown = JSON.parse(JSON.stringify({ ...message, name }));
      connected?.postMessage(plain, ADDRESS.origin);
    },
  },
  { serializationDepthLimit: DEPTH },
);

/** Hears every chart, and picks out the present match's. Nothing leaves the page until `openInspector` is called. */
export function forwardToInspector(event: InspectionEvent): void {
  const actor = event.actorRef as AnyActorRef;
  const chart = actor instanceof Actor ? (actor.logic as Partial<AnyStateMachine>).id : undefined;
  if (event.type === '@xstate.actor' && (chart === 'match' || chart === 'connection')) {
    isOnThisDevice = chart === 'match';
    for (const name of actors.keys())
      if (!isOnThisDevice || name.includes('ship')) actors.delete(name);
  }
  if (event.type === '@xstate.actor' && chart === 'table') actors.delete('placing');
  if (!isOnThisDevice || !chart || !CHARTS.includes(chart)) return;

  const name = chart === 'ship' ? actor.id : chart;
  if (actors.get(name) !== actor) {
    // An actor can be read only once it has started, and the one that it replaces has stopped by then.
    if (event.type !== '@xstate.snapshot' || event.snapshot.status === 'stopped') return;
    actors.set(name, actor);
    if (connected) introduce(actor);
  } else if (connected && event.type === '@xstate.snapshot') {
    inspector.snapshot(actor, plainOf(event.snapshot), event);
  } else if (connected && event.type === '@xstate.event') {
    inspector.event(actor, event.event, { source: event.sourceRef?.sessionId });
  }
}

/** Opens Stately's page, and says whether the browser allowed it. */
export function openInspector(): boolean {
  const page = window.open(ADDRESS, 'xstateinspector');
  const onMessage = ({ source, origin, data }: MessageEvent<{ type?: string } | null>): void => {
    if (!page || source !== page || origin !== ADDRESS.origin) return;
    if (data?.type !== '@statelyai.connected') return;
    connected = page;
    // Parents first, although their children started before them.
    for (const name of new Set([...CHARTS, ...actors.keys()])) {
      const actor = actors.get(name);
      if (actor) introduce(actor);
    }
  };
  listening.abort();
  listening = new AbortController();
  window.addEventListener('message', onMessage, { signal: listening.signal });
  return page !== null;
}

function introduce(actor: AnyActorRef): void {
  const snapshot = plainOf(actor.getSnapshot() as Snapshot<unknown>);
  inspector.actor(actor, snapshot);
  inspector.snapshot(actor, snapshot, { event: { type: 'xstate.init' } });
}

function plainOf(snapshot: Snapshot<unknown>): Snapshot<unknown> {
  return JSON.parse(JSON.stringify(snapshot)) as Snapshot<unknown>;
}
