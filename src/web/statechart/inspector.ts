import type { InspectedActorEvent, InspectionEvent, Snapshot } from 'xstate';

/** Deep enough for a ship's cells; the default cuts them off. */
const DEPTH = 20;

/** The births of the current match's actors, kept for an inspector that is opened later. */
let births: InspectedActorEvent[] = [];
let forward: ((event: InspectionEvent) => void) | undefined;
let listening = new AbortController();

/** Every match's `inspect` option. Nothing leaves the page until `openInspector` is called. */
export function inspect(event: InspectionEvent): void {
  if (event.type === '@xstate.actor') {
    births = event.actorRef.sessionId === event.rootId ? [event] : [...births, event];
  }
  forward?.(event);
}

/** Opens Stately's page, and says whether the browser allowed it. */
export async function openInspector(): Promise<boolean> {
  const { createBrowserInspector } = await import('@statelyai/inspect');
  const inspector = createBrowserInspector({
    // The default keeps only ten entries of any list.
    serialize: (event) => JSON.parse(JSON.stringify(event)) as typeof event,
    serializationDepthLimit: DEPTH,
    // Its backlog would lose the actors in a long match, so they are introduced afresh instead.
    maxDeferredEvents: 0,
  });
  const page = inspector.adapter.targetWindow;
  if (!page) return false;

  const onConnected = ({ source, data }: MessageEvent<{ type?: string } | null>): void => {
    if (source !== page || data?.type !== '@statelyai.connected') return;
    forward = inspector.inspect.next;
    for (const birth of births) {
      const snapshot = birth.actorRef.getSnapshot() as Snapshot<unknown>;
      forward?.(birth);
      forward?.({ ...birth, type: '@xstate.snapshot', event: { type: 'xstate.init' }, snapshot });
    }
  };
  listening.abort();
  listening = new AbortController();
  window.addEventListener('message', onConnected, { signal: listening.signal });
  return true;
}
