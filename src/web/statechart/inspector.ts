import { createInspector } from '@statelyai/inspect';
import { Actor, type AnyActorRef, type AnyStateMachine } from 'xstate';
import type { InspectionEvent, Snapshot } from 'xstate';

// The library's browser inspector is not used. It posts to whatever origin its window then holds,
// takes any window's word that it has connected, and sends from idle callbacks, which a hidden tab
// can put off for half a minute.

const ADDRESS = new URL('https://stately.ai/inspect');
/** Deep enough for a chart's innermost transitions. */
const DEPTH = 20;

/** The current match's actors, kept for an inspector that connects later. */
let actors: AnyActorRef[] = [];
let connected: Window | undefined;
let listening = new AbortController();

const inspector = createInspector(
  {
    send(message) {
      const named = actors.find(({ sessionId }) => sessionId === message.sessionId);
      const name = named === actors[0] ? 'match' : named?.id;
      const plain: unknown = JSON.parse(
        JSON.stringify({ ...message, name, rootId: actors[0].sessionId }),
      );
      connected?.postMessage(plain, ADDRESS.origin);
    },
  },
  { serializationDepthLimit: DEPTH },
);

/** Hears every chart, and picks out the match's. Nothing leaves the page until `openInspector` is called. */
export function inspectMatch(event: InspectionEvent): void {
  const actor = event.actorRef as AnyActorRef;
  if (event.type === '@xstate.actor') {
    if (actor instanceof Actor && (actor.logic as AnyStateMachine).id === 'match') actors = [actor];
    else if (event.rootId === actors.at(0)?.sessionId) actors = [...actors, actor];
  }
  if (!connected || !actors.includes(actor)) return;
  if (event.type === '@xstate.actor') introduce(actor);
  if (event.type === '@xstate.snapshot') inspector.snapshot(actor, plainOf(event.snapshot), event);
  if (event.type === '@xstate.event') {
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
    actors.forEach(introduce);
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
