import type { JSX } from 'react';
import { useKeys } from '../ui/controls.js';

type Props = {
  least: number;
  most: number;
  value: number;
  caption: string;
  onChange: (value: number) => void;
};

/** Steps through a match's shots by its two buttons, its slider, or the arrow keys. */
export function Stepper({ least, most, value, caption, onChange }: Props): JSX.Element {
  const step = (by: number): void => onChange(Math.min(Math.max(value + by, least), most));
  useKeys(({ key, target }) => {
    // The slider and the grids have their own use for the arrows.
    if (target instanceof Element && target.closest('input, [role=grid]')) return;
    if (key === 'ArrowLeft' || key === 'ArrowRight') step(key === 'ArrowLeft' ? -1 : 1);
  });
  return (
    <>
      <button
        aria-label="Previous shot"
        aria-disabled={value === least || undefined}
        onClick={() => step(-1)}
      >
        ‹
      </button>
      <input
        type="range"
        aria-label="Replay"
        min={least}
        max={most}
        value={value}
        aria-valuetext={`Shot ${value} of ${most}. ${caption}`}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <button
        aria-label="Next shot"
        aria-disabled={value === most || undefined}
        onClick={() => step(1)}
      >
        ›
      </button>
    </>
  );
}
