/** Stands in for an actor or an action that a layer above must give a chart through `provide`. */
export function unprovided(cause?: unknown): never {
  throw new Error('A chart was started without one of the actors or actions that it needs.', {
    cause,
  });
}

/** A part of the context that the active state guarantees. */
export function known<T>(value: T | null): T {
  if (value === null) throw new Error('A chart has read its context too early.');
  return value;
}
