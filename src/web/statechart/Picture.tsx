import { useLayoutEffect, useMemo, useRef, type JSX } from 'react';
import pictures from 'virtual:pictures';
import { PLAYERS, type Names } from '../../domain/player.js';
import type { Reading } from '../../play/charts.js';

const LONGEST_NAME = 18;

/** A chart with its active states and last transitions lit, in a frame that follows them. */
export function Picture({ reading, names }: { reading: Reading; names: Names }): JSX.Element {
  const { chart, active, leaves, taken } = reading;
  const frame = useRef<HTMLDivElement>(null);
  // Generated from the machine's definition, so it is safe to insert as markup.
  const markup = useMemo(() => ({ __html: pictures[chart] }), [chart]);
  const state = leaves.map(({ path }) => path).join(', ');

  useLayoutEffect(() => {
    const all = (selector: string): Element[] => [
      ...(frame.current?.querySelectorAll(selector) ?? []),
    ];
    for (const node of all('[id]')) node.classList.toggle('active', active.includes(node.id));
    for (const transition of all('[data-transition]')) {
      transition.classList.toggle(
        'taken',
        taken.includes(transition.getAttribute('data-transition') ?? ''),
      );
    }
    for (const player of PLAYERS) {
      const letters = Array.from(names[player]);
      const name =
        letters.length > LONGEST_NAME
          ? `${letters.slice(0, LONGEST_NAME).join('')}…`
          : names[player];
      for (const text of all(`[data-player=${player}] text`)) text.textContent = name;
    }
  });
  useLayoutEffect(() => {
    const [outer, inner] = [frame.current, frame.current?.querySelector('.node.active')];
    if (!outer || !inner) return;
    const [a, b] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
    outer.scrollBy(
      (a.left + a.right - b.left - b.right) / 2,
      (a.top + a.bottom - b.top - b.bottom) / 2,
    );
  }, [chart, state]);

  return (
    <div
      ref={frame}
      className={`chart ${chart}-chart`}
      translate="no"
      role="img"
      tabIndex={0}
      aria-label={`The ${chart} chart, ${state ? `in state ${state}` : 'not running'}`}
      dangerouslySetInnerHTML={markup}
    />
  );
}
