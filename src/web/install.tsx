import type { JSX } from 'react';
import { askToKeepStorage } from '../storage/pageStorage.js';
import { Notice } from './ui/Notice.js';

// The page as an app that is installed, and that starts without its host.

/** Registers the service worker. From a disk, over plain HTTP or without its other files, the page only plays. */
export async function install(): Promise<void> {
  // Chromium keeps an installed page's storage, though it may have declined to before.
  window.addEventListener('appinstalled', askToKeepStorage);
  const address = new URL(location.href);
  if (address.searchParams.has('host')) {
    address.searchParams.delete('host');
    history.replaceState(history.state, '', address);
  }

  // Some hosts serve a folder without its last slash, and relative addresses then miss it.
  const isBare = !/(\/|\.html?)$/.test(address.pathname);
  const folder = new URL(isBare ? `${address.pathname}/` : './', address);
  await navigator.serviceWorker.register(new URL('sw.js', folder));
  if (!isBare) return;
  history.replaceState(history.state, '', folder.href + location.search + location.hash);
  for (const link of document.querySelectorAll('link')) {
    link.href = new URL(link.getAttribute('href') ?? '', folder).href;
  }
}

/** Says so if the host has answered this start with something else than the game. The worker lets `?host` through. */
export function HostNotice(): JSX.Element | null {
  return (
    document.querySelector('#root[data-copy]') && (
      <Notice text="The website did not send the game, so it has started from this device.">
        <a href="?host">See what the website says, or log in</a>
      </Notice>
    )
  );
}
