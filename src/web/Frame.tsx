import type { ComponentProps, JSX, ReactNode } from 'react';
import logo from './icon.svg';
import { Icon, type IconName } from './ui/Icon.js';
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

/** What every screen is drawn in: a window that never scrolls, with a toolbar. */
export function Frame({ layout, note, isNoteUrgent, tools, panel, children }: Props): JSX.Element {
  return (
    <div className="frame">
      <div className="stage">
        <div className={`layout ${layout}`}>
          <header className="toolbar">
            <h1 className={note ? 'spoken' : undefined}>
              <img src={logo} alt="" /> <span translate="no">Battleship</span>
            </h1>
            {note && (
              <p aria-live="polite" className={isNoteUrgent ? 'refusal' : undefined}>
                <Words>{note}</Words>
              </p>
            )}
            {tools && <nav aria-label="Tools">{tools}</nav>}
          </header>
          <main>{children}</main>
        </div>
      </div>
      {panel}
    </div>
  );
}

type ToolProps = ComponentProps<'button'> & { icon: IconName; isOff?: boolean; badge?: ReactNode };

/** A button of the toolbar. */
export function Tool({ icon, isOff, badge, children, ...attributes }: ToolProps): JSX.Element {
  return (
    <button aria-disabled={isOff || undefined} {...attributes}>
      <Icon name={icon} />
      <span>{children}</span>
      {badge}
    </button>
  );
}
