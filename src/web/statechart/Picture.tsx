import { useLayoutEffect, useMemo, useRef, useState, type JSX, type SyntheticEvent } from 'react';
import pictures from 'virtual:pictures';
import type { AnyTransitionDefinition } from 'xstate';
import { opponentOf, PLAYERS, type Names, type PlayerId } from '../../domain/player.js';
import { divideName } from '../ui/Words.js';
import { activeIn, transitionId } from './explainer/charts.js';
import type { Reading } from './explainer/readings.js';

/** A part of a picture that a person has tapped or focused: a state's id, or the ids of a label's transitions. */
export type Part = { readonly kind: 'state' | 'event' | 'guard'; readonly ids: string };

type Props = {
  reading: Reading;
  names: Names;
  /** The transitions whose guards have refused a wrong move. */
  refused: readonly AnyTransitionDefinition[];
  part?: Part;
  onChoose: (part: Part | undefined) => void;
};

const LONGEST_NAME = 15;
const ZOOM = { least: 0.2, most: 2.5, step: 1.3 };
const LOW_WINDOW = 640;
/** These can be read whole, unless the window is low. Any other starts at its natural size. */
const SMALL_CHARTS = ['match', 'ship'];

/** A chart with its active states and its last transitions lit, in a frame that zooms and follows them. */
export function Picture({ reading, names, refused, part, onChoose }: Props): JSX.Element {
  const { machine, value, taken } = reading;
  const frame = useRef<HTMLDivElement>(null);
  // Generated from the machine's definition, so it is safe to insert as markup.
  const markup = useMemo(() => ({ __html: pictures[machine.id] }), [machine.id]);
  const [zoom, setZoom] = useState(
    SMALL_CHARTS.includes(machine.id) && innerHeight >= LOW_WINDOW ? null : 1,
  );
  const active = value === undefined ? [] : activeIn(machine.root, value).map(({ id }) => id);
  // Of several active regions, the one that has just moved is kept in sight.
  const region = taken.at(-1)?.target?.[0].id ?? '';
  const followed = active.findLast((id) => id.startsWith(region)) ?? active.at(-1) ?? '';

  useLayoutEffect(() => {
    const mark = (kind: string, name: string, ids: readonly string[]): void => {
      for (const element of frame.current?.querySelectorAll(`[data-${kind}]`) ?? []) {
        const own = element.getAttribute(`data-${kind}`)?.split(' ') ?? [];
        element.classList.toggle(
          name,
          own.some((id) => ids.includes(id)),
        );
      }
    };
    mark('state', 'active', active);
    for (const kind of ['event', 'guard', 'arrow']) mark(kind, 'taken', taken.map(transitionId));
    mark('guard', 'refused', refused.map(transitionId));
    for (const kind of ['state', 'event', 'guard'])
      mark(kind, 'chosen', kind === part?.kind ? part.ids.split(' ') : []);
    // A state's own labels lie on it, and take their colours from it.
    for (const label of frame.current?.querySelectorAll('[data-in]') ?? []) {
      label.classList.toggle('on-active', active.includes(label.getAttribute('data-in') ?? ''));
    }
    for (const player of PLAYERS) {
      const text = frame.current?.querySelector(`[data-player=${player}]`);
      if (text) text.textContent = shortName(names, player);
    }
  });
  useLayoutEffect(() => {
    const [outer, svg] = [frame.current, frame.current?.querySelector('svg')];
    if (!outer || !svg) return undefined;
    const { width, height } = svg.viewBox.baseVal;
    Object.assign(
      svg.style,
      zoom
        ? { width: `${width * zoom}px`, height: `${height * zoom}px` }
        : { width: '', height: '' },
    );
    const follow = (): void => {
      const state = outer.querySelector(`[data-state="${followed}"]`)?.getBoundingClientRect();
      const box = outer.getBoundingClientRect();
      if (state)
        outer.scrollBy(
          (state.left + state.right - box.left - box.right) / 2,
          (state.top + state.bottom - box.top - box.bottom) / 2,
        );
    };
    follow();
    // On a phone the frame has no size until the charts are opened.
    const resizing = new ResizeObserver(follow);
    resizing.observe(outer);
    return () => resizing.disconnect();
  }, [followed, zoom]);

  const zoomBy = (factor: number): void => {
    const present = frame.current?.querySelector('svg')?.getScreenCTM()?.a ?? 1;
    setZoom(Math.min(ZOOM.most, Math.max(ZOOM.least, present * factor)));
  };
  const choose = ({ target }: SyntheticEvent): void => {
    if (target instanceof Element && target !== frame.current) onChoose(partAt(target));
  };
  return (
    <div className="picture">
      <div
        ref={frame}
        className={`chart ${machine.id}-chart`}
        translate="no"
        role="group"
        aria-label={`The ${machine.id} chart`}
        onClick={choose}
        onFocus={choose}
        dangerouslySetInnerHTML={markup}
      />
      <div className="zoom" role="group" aria-label="Zoom">
        <small>Tap a state, arrow or [guard].</small>
        <button aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM.step)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoomBy(ZOOM.step)}>
          +
        </button>
        <button aria-pressed={zoom === null} onClick={() => setZoom(zoom === null ? 1 : null)}>
          Whole
        </button>
      </div>
    </div>
  );
}

/** A name that fits its state's box, and still differs from the other. */
function shortName(names: Names, player: PlayerId): string {
  const cut = (text: string, most: number): string => {
    const letters = Array.from(text);
    return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : text;
  };
  const [shared, own] = divideName(names[player], names[opponentOf(player)]);
  const start = cut(shared, Math.max(LONGEST_NAME - Array.from(own).length, 4));
  return cut(start + own, LONGEST_NAME);
}

function partAt(target: Element): Part | undefined {
  for (const kind of ['state', 'event', 'guard', 'arrow'] as const) {
    const ids = target.closest(`[data-${kind}]`)?.getAttribute(`data-${kind}`);
    if (ids) return { kind: kind === 'arrow' ? 'event' : kind, ids };
  }
  return undefined;
}
