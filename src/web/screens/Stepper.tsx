import type { JSX, ReactNode } from 'react';
import { useKeys } from '../ui/controls.js';

type Props = {
  least: number;
  most: number;
  value: number;
  /** What a screen reader says of the present step. */
  label: string;
  onChange: (value: number) => void;
  /** A picture to lie under the slider. */
  children?: ReactNode;
};

/** Steps through a match's shots by its two buttons, its slider, or the arrow keys. */
export function Stepper({ least, most, value, label, onChange, children }: Props): JSX.Element {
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
      <div className="track">
        {children}
        <input
          type="range"
          aria-label="Replay"
          min={least}
          max={most}
          value={value}
          aria-valuetext={label}
          onChange={({ target }) => onChange(target.valueAsNumber)}
        />
      </div>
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
