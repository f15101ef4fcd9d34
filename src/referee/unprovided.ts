/** Stands in for an actor that a layer above must give a chart through `provide`. */
export function unprovided(): never {
  throw new Error('A chart was started without one of the actors that it needs.');
}
