import { useState, type JSX, type ReactNode } from 'react';
import icon from './icon.svg';
import { Words } from './ui/Words.js';

type Props = {
  /** The classes by which the stylesheet arranges the screen's parts. */
  layout: string;
  /** A few words that take the place of the page's title. */
  note?: string;
  isNoteUrgent?: boolean;
  tools?: ReactNode;
  /** A panel that stands beside the screen or, where there is no room, as a strip below it. */
  panel?: ReactNode;
  children: ReactNode;
};

const ICONS = {
  Statechart: 'M3 3h8v6H3zM13 15h8v6h-8zM7 9v9h6M11 6h6v9',
  Details: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 8v.01',
  Share: 'M10 14l4-4M9 8l3-3a4 4 0 0 1 7 7l-3 3M15 16l-3 3a4 4 0 0 1-7-7l3-3',
  Resign: 'M5 21V4h14l-3 4.5 3 4.5H5',
  Review: 'M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M15 15l6 6',
  Matches: 'M4 6h16M4 12h16M4 18h16',
};

/** What every screen is drawn in: a window that never scrolls, with a toolbar. */
export function Frame({ layout, note, isNoteUrgent, tools, panel, children }: Props): JSX.Element {
  return (
    <div className="frame">
      <div className="stage">
        <div className={`layout ${layout}`}>
          <header className="toolbar">
            <h1 className={note ? 'spoken' : undefined}>
              <img src={icon} alt="" /> <span translate="no">Battleship</span>
            </h1>
            {note && (
              <p aria-live="polite" className={isNoteUrgent ? 'refusal' : undefined}>
                <Words>{note}</Words>
              </p>
            )}
            {tools && <nav aria-label="Match">{tools}</nav>}
          </header>
          <main>{children}</main>
        </div>
      </div>
      {panel}
    </div>
  );
}

type ToolProps = {
  name: keyof typeof ICONS;
  isOpen?: boolean;
  isOff?: boolean;
  onClick: () => void;
};

/** A button of the toolbar. */
export function Tool({ name, isOpen, isOff, onClick }: ToolProps): JSX.Element {
  return (
    <button aria-expanded={isOpen} aria-disabled={isOff || undefined} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden>
        <path d={ICONS[name]} />
      </svg>
      {name}
    </button>
  );
}

/** A sentence above the screen, until the player has read it. */
export function Notice({ text }: { text: string }): JSX.Element | null {
  const [isRead, setRead] = useState(false);
  return isRead ? null : (
    <div className="notice" role="status">
      <p>
        <Words>{text}</Words>
      </p>
      <button onClick={() => setRead(true)}>OK</button>
    </div>
  );
}
