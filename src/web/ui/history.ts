import { useEffect, useState } from 'react';
import { hasFields } from '../../domain/input.js';

/** What the browser's history holds for an open match. A `layer` is one more step, over that match. */
export type Place = { readonly id: string; readonly layer?: string };

/** The open match in the history, if it is at one. */
export function placeInHistory(): Place | undefined {
  const state: unknown = history.state;
  return hasFields(state) && typeof state.id === 'string' ? (state as Place) : undefined;
}

/** Whether something lies over the match, and the switch for it. The browser's Back closes it, and not the match. */
export function useHistoryLayer(layer: string): [isOpen: boolean, open: (isOpen: boolean) => void] {
  const [isOpen, setOpen] = useState(placeInHistory()?.layer === layer);
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener(
      'popstate',
      () => setOpen(placeInHistory()?.layer === layer),
      listening,
    );
    return () => listening.abort();
  }, [layer]);

  const open = (next: boolean): void => {
    if (next === isOpen) return;
    setOpen(next);
    if (next) history.pushState({ ...placeInHistory(), layer }, '');
    else history.back();
  };
  return [isOpen, open];
}
