import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { hasFields } from '../../domain/input.js';

/** A step in the browser's history: the list or an open match, and each of its `layers` as one more step over that. */
export type Place = {
  readonly id?: string;
  readonly isWatching?: boolean;
  readonly layers?: readonly string[];
};

// Going back takes a moment, and any change made meanwhile would be made to the wrong step.
const waiting: (() => void)[] = [];
let isGoingBack = false;
const listeners = new Set<() => void>();

window.addEventListener('popstate', () => {
  const isOwn = isGoingBack && !location.hash;
  isGoingBack = false;
  if (!isOwn) for (const listener of [...listeners]) listener();
  changeHistory();
});

/** Where the history stands. */
export function placeInHistory(): Place & Required<Pick<Place, 'layers'>> {
  const state: unknown = history.state;
  return { layers: [], ...(hasFields(state) && state) };
}

/** Makes a change to the history, once those before it have taken effect. */
export function changeHistory(...changes: (() => void)[]): void {
  waiting.push(...changes);
  while (!isGoingBack && waiting.length > 0) waiting.shift()?.();
}

/** Goes back, as part of such a change. */
export function goBack(steps: number): void {
  isGoingBack = true;
  history.go(-steps);
}

/** Calls the listener whenever the player has gone back or forward, until the returned function is called. */
export function onTravel(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Adds a step for something that lies over the screen, or takes that step back. */
export function setLayer(layer: string, isOpen: boolean): void {
  changeHistory(() => {
    const { layers, ...place } = placeInHistory();
    if (layers.includes(layer) === isOpen) return;
    if (isOpen) history.pushState({ ...place, layers: [...layers, layer] }, '');
    else goBack(layers.length - layers.indexOf(layer));
  });
}

/** Whether the history stands at or over that step. */
function hasLayer(layer: string): boolean {
  return placeInHistory().layers.includes(layer);
}

/** Whether something lies over the match, and the switch for it. The browser's Back closes it, and not the match. */
export function useHistoryLayer(layer: string): [isOpen: boolean, open: (isOpen: boolean) => void] {
  const [isOpen, setOpen] = useState(hasLayer(layer));
  useEffect(() => onTravel(() => setOpen(hasLayer(layer))), [layer]);
  const open = (next: boolean): void => {
    if (next === isOpen) return;
    setOpen(next);
    setLayer(layer, next);
  };
  return [isOpen, open];
}

/** The layers that no reload brings back. */
export const PASSING_LAYERS = ['question', 'dialog'] as const;

/** While something is shown, the browser's Back calls this in place of leaving the screen under it. */
export function useBack(
  layer: (typeof PASSING_LAYERS)[number],
  isShown: boolean,
  onBack: () => void,
): void {
  const travelled = useEffectEvent(() => hasLayer(layer) || onBack());
  useLayoutEffect(() => {
    if (!isShown) return undefined;
    setLayer(layer, true);
    const stop = onTravel(() => travelled());
    return () => {
      stop();
      setLayer(layer, false);
    };
  }, [layer, isShown]);
}
