import type { ComponentProps, JSX } from 'react';
import { keysOf } from '../../domain/input.js';

type RadiosProps<T extends string> = {
  name: string;
  legend: string;
  titles: Readonly<Record<T, string>>;
  value: T;
  onChange: (value: T) => void;
};

/** A choice of one among a few, drawn as a row of tiles. */
export function Radios<T extends string>({
  name,
  legend,
  titles,
  value,
  onChange,
}: RadiosProps<T>): JSX.Element {
  return (
    <fieldset className={name}>
      <legend>{legend}</legend>
      {keysOf(titles).map((each) => (
        <label key={each}>
          <input
            type="radio"
            name={name}
            value={each}
            checked={each === value}
            onChange={() => onChange(each)}
          />
          {titles[each]}
        </label>
      ))}
    </fieldset>
  );
}

type FieldProps = Omit<ComponentProps<'input'>, 'onChange'> & {
  label: string;
  onChange: (value: string) => void;
};

/** A line to type in, under its label. */
export function Field({ label, onChange, ...attributes }: FieldProps): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <input autoComplete="off" onChange={({ target }) => onChange(target.value)} {...attributes} />
    </label>
  );
}
