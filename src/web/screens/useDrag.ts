import { useEffectEvent, useLayoutEffect, useRef, type PointerEvent as PressEvent } from 'react';
import type { Coordinate } from '../../domain/coordinate.js';
import { cellOf } from '../board/Cells.js';

type Handlers<T> = {
  onStart: (load: T) => void;
  onMove: (at: Coordinate | undefined) => void;
  onDrop: (at: Coordinate | undefined) => void;
};

/** How far a press must travel, in pixels, before it is a drag and no longer a click. */
const SLOP = 8;

/** Follows drags by mouse or finger. Call the returned function with whatever a press lands on. */
export function useDrag<T>({
  onStart,
  onMove,
  onDrop,
}: Handlers<T>): (load: T, event: PressEvent) => void {
  const press = useRef<{ load: T; x: number; y: number; pointerId: number; isDrag: boolean }>(null);

  const follow = useEffectEvent(({ type, pointerId, clientX, clientY }: PointerEvent): void => {
    const held = press.current;
    if (held?.pointerId !== pointerId) return;
    const at = cellOf(document.elementFromPoint(clientX, clientY));

    if (type === 'pointermove') {
      if (!held.isDrag && Math.hypot(clientX - held.x, clientY - held.y) > SLOP) {
        held.isDrag = true;
        onStart(held.load);
      }
      if (held.isDrag) onMove(at);
      return;
    }
    press.current = null;
    if (!held.isDrag) return;
    onDrop(type === 'pointerup' ? at : undefined);
    ignoreTheClickThatFollows();
  });

  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
      window.addEventListener(type, (event) => follow(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (load, { button, pointerId, clientX, clientY }) => {
    if (button === 0) press.current = { load, x: clientX, y: clientY, pointerId, isDrag: false };
  };
}

function ignoreTheClickThatFollows(): void {
  const ignore = (event: Event): void => event.stopPropagation();
  window.addEventListener('click', ignore, { capture: true });
  setTimeout(() => window.removeEventListener('click', ignore, { capture: true }));
}
