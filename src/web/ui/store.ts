import { BrowserStore } from '../../storage/browserStore.js';
import { fileOf } from '../../storage/entry.js';

/** Where this page keeps its matches. */
export const store = new BrowserStore();

/** Hands a kept match's record to the browser, named for the players and the day it was last played. */
export function download(id: string): void {
  const kept = store.list().find((each) => each.id === id);
  if (!kept) return;
  const { entry, time } = kept;
  const { names } = entry.summary;
  const day = new Date(time - new Date(time).getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 10);
  const name = `battleship ${names.p1} vs ${names.p2} ${day}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-');
  const anchor = document.createElement('a');
  anchor.href = `data:application/json;charset=utf-8,${encodeURIComponent(fileOf(entry))}`;
  anchor.download = `${name}.json`;
  anchor.click();
}
