import { useEffect, useState } from 'react';
import { isWithdrawn } from '../../referee/report.js';
import { stopsOf } from '../../review/review.js';
import { ifStorageWorks, storageKey } from '../../storage/pageStorage.js';
import type { Screen } from '../../table/screen.js';

/** Where a finished match stands in the replay, the review and the panel, which all move by the same steps. */
export type Replay = {
  readonly step: number;
  readonly lastStep: number;
  /** How many shots have been fired by then. */
  readonly shots: number;
  readonly onMove: (step: number) => void;
};

const KEY = storageKey('replay');

/** The replay of the match with this id, if it is at its result. Its place outlasts a reload, and nothing else. */
export function useReplay(id: string, screen: Screen | undefined): Replay | undefined {
  const [place, setPlace] = useState(() => ifStorageWorks(() => sessionStorage.getItem(KEY)) ?? '');
  useEffect(() => {
    ifStorageWorks(() => sessionStorage.setItem(KEY, place));
    return () => ifStorageWorks(() => sessionStorage.removeItem(KEY));
  }, [place]);
  if (screen?.kind !== 'result' || isWithdrawn(screen)) return undefined;

  const stops = stopsOf(screen);
  const lastStep = stops.length - 1;
  const [placeId, placeStep] = place.split(' ');
  const step = placeId === id && Number(placeStep) in stops ? Number(placeStep) : lastStep;
  const onMove = (next: number): void => setPlace(`${id} ${Math.min(Math.max(next, 0), lastStep)}`);
  return { step, lastStep, shots: stops[step], onMove };
}
