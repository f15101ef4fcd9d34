import { BrowserStore } from '../../storage/browserStore.js';
import { identityOf } from '../../storage/entry.js';
import { fileOf } from '../../storage/entryText.js';
import { pageStorage } from '../../storage/pageStorage.js';

/** Where this page keeps its matches. */
export const store = new BrowserStore(pageStorage);

/** Hands a kept match's record to the browser, named for the players, the day it was last played, and its identity. */
export function download(id: string): void {
  const kept = store.list().find((each) => each.id === id);
  if (!kept) return;
  const { entry, time } = kept;
  const { names } = entry.summary;
  const { series, number } = identityOf(entry);
  const day = new Date(time - new Date(time).getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 10);
  const name = `battleship ${names.p1} vs ${names.p2} ${day} ${series.slice(-6)} ${number}`;
  save(`${name.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')}.json`, fileOf(entry));
}

/** An app on an iPhone's home screen cannot download, so there the file goes to the share sheet. */
function save(name: string, text: string): void {
  if ('standalone' in navigator && navigator.standalone && 'share' in navigator) {
    const files = [new File([text], name, { type: 'application/json' })];
    // Closing the sheet counts as a failure, and needs no answer.
    navigator.share({ files }).catch(() => undefined);
    return;
  }
  const anchor = document.createElement('a');
  anchor.href = `data:application/json;charset=utf-8,${encodeURIComponent(text)}`;
  anchor.download = name;
  anchor.click();
}
