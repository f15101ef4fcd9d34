import type { JSX } from 'react';

const PATHS = {
  charts: 'M3 3h8v6H3zM13 15h8v6h-8zM7 9v9h6M11 6h6v9',
  details: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 8v.01',
  link: 'M10 14l4-4M9 8l3-3a4 4 0 0 1 7 7l-3 3M15 16l-3 3a4 4 0 0 1-7-7l3-3',
  flag: 'M5 21V4h14l-3 4.5 3 4.5H5',
  list: 'M4 6h16M4 12h16M4 18h16',
  sound: 'M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12',
  silence: 'M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6',
  computer: 'M5 8h14v11H5zM12 8V4M9 12v2M15 12v2M2 12v3M22 12v3',
  friends:
    'M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20a7 6 0 0 1 14 0M16 4.5a3.3 3.3 0 0 1 0 6M19 15a6 6 0 0 1 3 5',
  play: 'M7 4l13 8-13 8z',
};

/** The pictures that a button can have. */
export type IconName = keyof typeof PATHS;

/** A line drawing in the colour of the text, beside words that say the same. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
