import type { JSX, ReactNode } from 'react';
import { Heading } from '../ui/controls.js';
import { Words } from '../ui/Words.js';

type Props = { title: string; text?: string; children?: ReactNode };

/** A warship from the side, as an SVG path. */
export const WARSHIP =
  'M0 44h232l-20 22H12zM38 44v-8h22v8zM18 37h22v2H18zM70 44V30h14V16h12l2 14h10V12h6V-8h2V0h8v2h-8v10h12v8h8v10h12v14z' +
  'M156 44V31h20v13zM174 33l24-5v2.5l-24 5zM184 44v-7h18v7zM200 38l20-3v2l-20 3z';

const wave = (top: number, shift: number): string =>
  `M${shift} ${top}q25-9 50 0${'t50 0'.repeat(18)}V170H${shift}z`;

/** A screen with no grid, and so with no secret. Its children are the ways on. */
export function Curtain({ title, text, children }: Props): JSX.Element {
  return (
    <section className="card curtain">
      <Seascape />
      <Heading>{title}</Heading>
      {text && (
        <p>
          <Words>{text}</Words>
        </p>
      )}
      <div className="buttons">{children}</div>
    </section>
  );
}

/** A ship on the horizon, for the screens that have no board. */
export function Seascape(): JSX.Element {
  return (
    <svg
      className="seascape"
      viewBox="0 0 700 160"
      preserveAspectRatio="xMidYMax slice"
      aria-hidden
    >
      <circle className="sun" cx="452" cy="78" r="40" />
      <path className="far" d={WARSHIP} transform="translate(590 88) scale(-0.38 0.38)" />
      <path className="far" d={WARSHIP} transform="translate(90 93) scale(0.3)" />
      <path className="wave back" d={wave(112, -130)} />
      <path className="near" d={WARSHIP} transform="translate(222 64)" />
      <path className="wave middle" d={wave(126, -100)} />
      <path className="wave front" d={wave(144, -160)} />
    </svg>
  );
}
