const nodesOf = (node) => [node, ...Object.values(node.states).flatMap(nodesOf)];

/** Watches inspection events, and lists the states and transitions of the charts not yet seen. */
export function chartCoverage(...machines) {
  const unseen = new Map();
  for (const node of machines.flatMap((machine) => nodesOf(machine.root))) {
    unseen.set(node, node.id);
    for (const transition of [...[...node.transitions.values()].flat(), ...(node.always ?? [])]) {
      const { eventType, guard } = transition;
      unseen.set(transition, `${node.id} ${eventType} ${JSON.stringify(guard)}`);
    }
  }
  return {
    inspect({ snapshot, _transitions }) {
      for (const part of [...(snapshot?._nodes ?? []), ...(_transitions ?? [])])
        unseen.delete(part);
    },
    unseen: () => [...unseen.values()],
  };
}
