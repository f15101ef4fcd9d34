import type { SharedStorage } from './browserStore.js';
import { FIRST_RELEASE } from './migration.js';

// Pages under different paths of one host share its storage, but not their matches.
const FIRST_KEY = `battleship:${location.pathname.replace(/index\.html$/, '')}`;
const PREFIX = `${FIRST_KEY.replace(/\/?$/, '/')}:`;
const ASKED = `${PREFIX}persist`;

/** The key under which this page stores something. */
export function storageKey(name: string): string {
  return name === FIRST_RELEASE ? FIRST_KEY : PREFIX + name;
}

/** Uses the browser's storage for something that can be done without. */
export function ifStorageWorks<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Asks the browser not to clear its storage unasked, and notes that it has, since Firefox prompts each time. */
export function askToKeepStorage(): void {
  ifStorageWorks(() => {
    localStorage.setItem(ASKED, 'asked');
    // A page served over plain HTTP cannot ask.
    navigator.storage.persist().catch(() => false);
  });
}

/** This page's part of `localStorage`. */
export const pageStorage: SharedStorage = {
  names: () =>
    (ifStorageWorks(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length)),

  read: (name) => ifStorageWorks(() => localStorage.getItem(storageKey(name))) ?? null,

  write: (name, text) =>
    ifStorageWorks(() => {
      if (text === null) localStorage.removeItem(storageKey(name));
      else localStorage.setItem(storageKey(name), text);
      if (!localStorage.getItem(ASKED)) askToKeepStorage();
      return true;
    }) ?? false,

  watch(listener) {
    const listening = new AbortController();
    // A page that Back brings out of the browser's cache has missed what was written meanwhile.
    for (const type of ['storage', 'pageshow']) window.addEventListener(type, listener, listening);
    return () => listening.abort();
  },
};
