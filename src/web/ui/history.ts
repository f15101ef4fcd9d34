import { useEffect, useState } from 'react';
import { hasFields } from '../../domain/input.js';

/** What the browser's history holds for an open match. Each of its `layers` is one more step, over that match. */
export type Place = {
  readonly id: string;
  readonly isWatching?: boolean;
  readonly layers?: readonly string[];
};

/** The open match in the history, if it is at one. */
export function placeInHistory(): Place | undefined {
  const state: unknown = history.state;
  return hasFields(state) && typeof state.id === 'string' ? (state as Place) : undefined;
}

/** What lies over the open match, from the lowest up. */
export function layersInHistory(): readonly string[] {
  return placeInHistory()?.layers ?? [];
}

/** Whether something lies over the match, and the switch for it. The browser's Back closes it, and not the match. */
export function useHistoryLayer(layer: string): [isOpen: boolean, open: (isOpen: boolean) => void] {
  const [isOpen, setOpen] = useState(layersInHistory().includes(layer));
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener(
      'popstate',
      () => setOpen(layersInHistory().includes(layer)),
      listening,
    );
    return () => listening.abort();
  }, [layer]);

  const open = (next: boolean): void => {
    if (next === isOpen) return;
    setOpen(next);
    const layers = layersInHistory();
    if (next) history.pushState({ ...placeInHistory(), layers: [...layers, layer] }, '');
    else if (layers.includes(layer)) history.go(layers.indexOf(layer) - layers.length);
  };
  return [isOpen, open];
}
