import { useState, type JSX, type ReactNode } from 'react';
import { Words } from './Words.js';

/** A sentence above the screen, with any details, until the player has read it. */
export function Notice({
  text,
  onRead,
  children,
}: {
  text: string;
  onRead?: () => void;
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
      <button onClick={onRead ?? (() => setRead(true))}>OK</button>
    </div>
  );
}
