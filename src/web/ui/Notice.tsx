import { useState, type JSX, type ReactNode } from 'react';
import { Words } from './Words.js';

/** A sentence above the screen, with any details, until the player has read it. */
export function Notice({
  text,
  children,
}: {
  text: string;
  children?: ReactNode;
}): JSX.Element | null {
  const [isRead, setRead] = useState(false);
  return isRead ? null : (
    <div className="notice" role="status">
      <div>
        <p>
          <Words>{text}</Words>
        </p>
        {children}
      </div>
      <button onClick={() => setRead(true)}>OK</button>
    </div>
  );
}
