import { CHARTS } from '../../scripts/chartFiles.js';

const transitionsOf = (node) => [...[...node.transitions.values()].flat(), ...(node.always ?? [])];

/** A name that is the same in each copy of a chart that `provide` makes. */
const nameOf = (transition) =>
  `${transition.source.id} ${transition.eventType} ${transitionsOf(transition.source).indexOf(transition)}`;

const partsOf = (node) => [
  node.id,
  ...transitionsOf(node).map(nameOf),
  ...Object.values(node.states).flatMap(partsOf),
];

/** Watches inspection events, and lists the states and transitions of the charts not yet seen. */
export function chartCoverage(...machines) {
  const unseen = new Set(machines.flatMap((machine) => partsOf(machine.root)));
  return {
    inspect({ snapshot, _transitions = [] }) {
      if (unseen.size === 0) return;
      for (const node of snapshot?._nodes ?? []) unseen.delete(node.id);
      for (const transition of _transitions) {
        unseen.delete(transition.source.id);
        unseen.delete(nameOf(transition));
      }
    },
    unseen: () => [...unseen],
  };
}

/** A chart by its name. */
export async function chartNamed(name) {
  return (await import(`../../${CHARTS[name]}`))[`${name}Machine`];
}
