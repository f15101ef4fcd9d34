import type { JSX } from 'react';
import { keysOf } from '../../domain/input.js';

type Props<T extends string> = {
  legend: string;
  /** Each option's title and, if it needs one, a line about it. */
  options: Readonly<Record<T, readonly [title: string, about?: string]>>;
  value: T;
  onChange: (value: T) => void;
};

/** Radio buttons drawn as tiles. */
export function Options<T extends string>({
  legend,
  options,
  value,
  onChange,
}: Props<T>): JSX.Element {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="options" data-count={keysOf(options).length}>
        {keysOf(options).map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={legend}
              value={option}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <strong>{options[option][0]}</strong>
            <small>{options[option][1]}</small>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
