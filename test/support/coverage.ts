import { CHARTS } from '../../scripts/chartFiles.js';

/** Every state and transition under a state, each with a name. */
export function partsOf(node) {
  const transitions = [...[...node.transitions.values()].flat(), ...(node.always ?? [])];
  return [
    [node, node.id],
    ...transitions.map((each) => [
      each,
      `${node.id} ${each.eventType} ${JSON.stringify(each.guard)}`,
    ]),
    ...Object.values(node.states).flatMap(partsOf),
  ];
}

/** Watches inspection events, and lists the states and transitions of the charts not yet seen. */
export function chartCoverage(...machines) {
  const unseen = new Map(machines.flatMap((machine) => partsOf(machine.root)));
  return {
    inspect({ snapshot, _transitions }) {
      const taken = (_transitions ?? []).flatMap((transition) => [transition, transition.source]);
      for (const part of [...(snapshot?._nodes ?? []), ...taken]) unseen.delete(part);
    },
    unseen: () => [...unseen.values()],
  };
}

/** A chart by its name. */
export async function chartNamed(name) {
  return (await import(`../../${CHARTS[name]}`))[`${name}Machine`];
}
