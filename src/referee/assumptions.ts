/** Stands in for an actor that a layer above must give a chart through `provide`. */
export function unprovided(): never {
  throw new Error('A chart was started without one of the actors that it needs.');
}

/** A part of the context that the active state guarantees. */
export function known<T>(value: T | null | undefined): T {
  if (value === null || value === undefined)
    throw new Error('A chart has read its context too early.');
  return value;
}
