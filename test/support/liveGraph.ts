import { fromTransition } from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';

/**
 * Takes every step from every state of a running actor, since path generation does not run a chart's
 * children. `replay(steps)` starts one and brings it to a state, and its `take(step)` goes on from
 * there. `describe(live)` gives the state's `key` and the steps `onward`.
 */
export function liveGraph(replay, describe) {
  let live = replay([]);
  let here = { steps: [], ...describe(live) };
  const logic = fromTransition(({ key, steps }, { type }) => {
    // Most steps change nothing, and leave the actor ready for the next.
    if (here.key !== key) live = replay(steps);
    live.take(type);
    here = { steps: [...steps, type], ...describe(live) };
    return here;
  }, here);
  return getAdjacencyMap(logic, {
    events: ({ context }) => context.onward.map((type) => ({ type })),
    serializeState: ({ context }) => context.key,
    limit: 50_000,
  });
}
