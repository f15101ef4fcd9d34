import { useLayoutEffect, useState } from 'react';
import * as v from 'valibot';
import { matchesPlayed } from '../../../machines/play/score.js';
import { PLAYERS } from '../../domain/player.js';
import type { Screen } from '../../play/screen.js';
import { localEventsBetween, type LocalEvent } from '../../play/story.js';
import { ifStorageWorks, storageKey } from '../../storage/browserStore.js';
import { withNamesApart } from '../ui/Words.js';

const KEY = storageKey('localEvents');
const MOST_EVENTS = 60;

const schema = v.object({
  match: v.string(),
  localEvents: v.array(
    v.object({
      cause: v.string(),
      text: v.string(),
      player: v.picklist(PLAYERS),
      shots: v.nullable(v.number()),
    }),
  ),
});

/** The part of a match's story that cannot be read off its screen, kept for a reload of this tab. */
export function useLocalEvents(id: string, screen: Screen | undefined): readonly LocalEvent[] {
  const [seen, setSeen] = useState(screen);
  const [kept, keep] = useState(() =>
    ifStorageWorks(() => v.parse(schema, JSON.parse(sessionStorage.getItem(KEY) ?? ''))),
  );
  useLayoutEffect(
    () => ifStorageWorks(() => sessionStorage.setItem(KEY, JSON.stringify(kept))),
    [kept],
  );

  const match = `${id} ${screen ? matchesPlayed(screen.score) : ''}`;
  const localEvents = kept?.match === match ? kept.localEvents : [];
  if (screen !== seen) {
    setSeen(screen);
    const news = seen && screen ? localEventsBetween(seen, withNamesApart(screen)) : [];
    if (news.length > 0)
      keep({ match, localEvents: [...localEvents, ...news].slice(-MOST_EVENTS) });
  }
  return localEvents;
}
