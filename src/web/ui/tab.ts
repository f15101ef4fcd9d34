import { useEffect } from 'react';
import logo from '../icon.svg?raw';

// What the page says to someone who is looking at something else.

const MOST_ON_ICON = 9;

const told: { news?: string; waiting: number } = { waiting: 0 };

/** Puts a few words before the game's name in the tab, for as long as a screen is shown. */
export function useTitle(news: string | undefined): void {
  useEffect(() => {
    retitle({ news });
    return () => retitle({ news: undefined });
  }, [news]);
}

/** Counts the matches that wait for the player in the tab's title and icon, and on the installed app. */
export function useWaitingCount(waiting: number): void {
  useEffect(() => {
    retitle({ waiting });
    const icon = `data:image/svg+xml,${encodeURIComponent(iconWith(waiting))}`;
    document.querySelector('link[rel=icon]')?.setAttribute('href', icon);
    // A browser refuses unless the page is installed.
    if ('setAppBadge' in navigator) navigator.setAppBadge(waiting).catch(() => undefined);
  }, [waiting]);
}

function retitle(change: Partial<typeof told>): void {
  const { news, waiting } = Object.assign(told, change);
  const title = news ? `${news} · Battleship` : 'Battleship';
  document.title = waiting > 0 ? `(${waiting}) ${title}` : title;
}

function iconWith(waiting: number): string {
  if (waiting === 0) return logo;
  const count = waiting > MOST_ON_ICON ? '+' : waiting;
  const disc = '<circle cx="21" cy="11" r="11" fill="#c2410c"/>';
  const text = `<text x="21" y="17.5" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="18" fill="#fff">${count}</text>`;
  return logo.replace('</svg>', `${disc}${text}</svg>`);
}
