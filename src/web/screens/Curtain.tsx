import { useEffect, useState, type JSX, type ReactNode } from 'react';
import { Heading } from '../Heading.js';
import { Seascape } from './Seascape.js';

type Props = {
  title: string;
  action: string;
  children: ReactNode;
  onContinue: () => void;
  onBack?: () => void;
};

/** As long as the slowest double click or double tap. */
const SETTLE_MS = 500;

/** A screen with no grid, which waits until the right person is looking. */
export function Curtain({ title, action, children, onContinue, onBack }: Props): JSX.Element {
  const [isSettled, settle] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => settle(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);

  return (
    <section className="card curtain">
      <Seascape />
      <Heading>{title}</Heading>
      <p>{children}</p>
      <div className="buttons">
        {onBack && <button onClick={onBack}>Back</button>}
        <button
          className="primary"
          aria-disabled={!isSettled}
          onClick={isSettled ? onContinue : undefined}
        >
          {action}
        </button>
      </div>
    </section>
  );
}
