import { parseLink } from '../connection/link.js';
import type { Source } from '../session/context.js';
import type { Session } from '../session/effects.js';
import { sessionScreenOf } from '../session/screen.js';
import { idOf } from '../storage/identity.js';
import { FIRST_RELEASE } from '../storage/migration.js';
import { ifStorageWorks, storageKey } from '../storage/pageStorage.js';
import {
  changeHistory,
  goBack,
  onTravel,
  PASSING_LAYERS,
  placeInHistory,
  setLayer,
  type Place,
} from './ui/history.js';
import { store } from './ui/store.js';

const OPEN = storageKey('open');

/** The match that the page's address links to, if it does. */
export function linkInAddress(): Source | undefined {
  return parseLink(location.href) && { from: 'link', link: location.href };
}

/** The match that this tab had open, or else the browser's last; one from the first release comes first. */
export function lastOpen(): Source | null {
  const moved = store.migrate();
  const last = ifStorageWorks(() => sessionStorage.getItem(OPEN) ?? localStorage.getItem(OPEN));
  const id = moved.get(FIRST_RELEASE) ?? moved.get(last ?? '') ?? last;
  const isWatching = placeInHistory().isWatching;
  return id && store.has(id) ? { from: 'store', id, isWatching } : null;
}

/** Keeps the address and the history in step with a session, and notes where a reload returns to: an open match is one step after the list. */
export function followAddress(session: Session): void {
  let shown: string | null | undefined;

  session.subscribe((snapshot) => {
    const { kind, open } = sessionScreenOf(snapshot);
    // A link that has failed stays in the address, so that a reload tries it again.
    const id = kind === 'opening' || kind === 'badLink' ? undefined : open && idOf(open);
    if (id === shown) return;
    shown = id;
    if (id === undefined) return;
    const isWatching = open?.isWatching;
    ifStorageWorks(() => {
      sessionStorage.setItem(OPEN, id ?? '');
      // A look at a match does not change which one the page reopens.
      if (!isWatching) localStorage.setItem(OPEN, id ?? '');
    });
    changeHistory(() => moveTo(id === null ? undefined : { id, isWatching }));
  });

  onTravel(() => {
    const { id, isWatching } = placeInHistory();
    const source = linkInAddress() ?? (id && id !== shown && { from: 'store', id, isWatching });
    if (source) session.send({ type: 'OPEN', source });
    else if (shown && !id) session.send({ type: 'LEAVE' });
  });
  for (const layer of PASSING_LAYERS) setLayer(layer, false);
}

function moveTo(match: Place | undefined): void {
  // Once it has been read, a link has done its work, and its secret should not linger in sight.
  const bare = location.pathname + location.search.replace(/%(25)*23.*/, '');
  const place = placeInHistory();
  if (place.id && !match) return goBack(1 + place.layers.length);
  if (place.id) return history.replaceState({ ...place, ...match }, '', bare);
  // A match takes the step of the dialog that has opened it.
  if (match && place.layers.length > 0) return history.replaceState(match, '', bare);
  history.replaceState(history.state, '', bare);
  if (match) history.pushState(match, '', bare);
}
