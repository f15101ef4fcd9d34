import {
  createContext,
  use,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type JSX,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { axisLabel, type Coordinate } from '../../domain/coordinate.js';
import { isOnBoard, orientationOf } from '../../domain/geometry.js';
import type { Rules } from '../../domain/rules.js';
import type { Waters } from '../../table/marks.js';
import { showMore } from '../ui/more.js';
import { cellOf, looksOf, Row } from './Cells.js';
import { ShipArt } from './ShipArt.js';

type Props = {
  label: string;
  rules: Rules;
  waters: Waters;
  selected?: readonly Coordinate[];
  /** A cell to bring into sight, on a board large enough to scroll. */
  reveal?: Coordinate;
  /** The name under which to remember how far it is scrolled, while it is the large grid. */
  scrollKey?: string;
  isTabStop?: boolean;
  /** Overlays to draw above the cells. */
  children?: ReactNode;
  /** A mouse and a keyboard are precise; a finger and a pen are not. */
  onChoose?: (at: Coordinate, isPrecise: boolean) => void;
  /** The pointer or the keyboard's cursor has reached a cell, or left the grid. */
  onPoint?: (at: Coordinate | undefined) => void;
  onPress?: (at: Coordinate, event: PointerEvent) => void;
};

/** Where each large grid of a match was left. */
export const Scrolls = createContext(new Map<string, ScrollToOptions>());

/** A board as an ARIA grid with one tab stop. It reports what was chosen and knows no rules. */
export function Grid({
  label,
  rules,
  waters,
  selected = [],
  reveal,
  scrollKey,
  isTabStop = true,
  children,
  onChoose,
  onPoint,
  onPress,
}: Props): JSX.Element {
  const looks = useMemo(() => looksOf(rules, waters), [rules, waters]);
  const [cursor, setCursor] = useState<Coordinate>({ row: 0, column: 0 });
  const isMouse = useRef(true);
  const pointed = useRef<EventTarget>(null);
  const scroller = useRef<HTMLDivElement>(null);

  const scrolls = use(Scrolls);
  const { row: revealedRow, column: revealedColumn = 0 } = reveal ?? {};

  useLayoutEffect(() => {
    if (revealedRow === undefined || !scroller.current) return;
    scrollWithin(scroller.current, { row: revealedRow, column: revealedColumn });
  }, [revealedRow, revealedColumn, scrollKey]);
  // This comes second, so that a grid which returns is where it was left, not at its last shot.
  useLayoutEffect(() => {
    const left = scrollKey && scrolls.get(scrollKey);
    if (left) scroller.current?.scrollTo(left);
  }, [scrollKey, scrolls]);

  useLayoutEffect(() => showMore(scroller.current), []);

  const onPointerDown = (event: PointerEvent): void => {
    isMouse.current = event.pointerType === 'mouse';
    const at = cellOf(event.target);
    if (at) onPress?.(at, event);
  };
  const point = (cell: EventTarget | null): void => {
    if (cell !== pointed.current) onPoint?.(cellOf(cell));
    pointed.current = cell;
  };
  // A pointer that only rests where a grid appears points at nothing, and nor does a lifted finger.
  const onPointerMove = ({ pointerType, target }: PointerEvent): void =>
    point(pointerType === 'touch' ? null : target);
  const onClick = (event: MouseEvent): void => {
    const at = cellOf(event.target);
    const isDoubleClick = event.detail > 1 && isMouse.current;
    if (at && !isDoubleClick) onChoose?.(at, isMouse.current);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = moved(cursor, event.key, rules);
    if (!next && event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (next) {
      findCell(event.currentTarget, next)?.focus();
    } else if (!event.repeat) {
      onChoose?.(cursor, true);
    }
  };

  const size: CSSProperties & Record<`--${string}`, number> = {
    '--rows': rules.rows,
    '--columns': rules.columns,
  };
  return (
    <div className="board">
      <div
        ref={scroller}
        className="board-scroll"
        style={size}
        translate="no"
        onScroll={({ currentTarget: { scrollLeft: left, scrollTop: top } }) =>
          scrollKey && scrolls.set(scrollKey, { left, top })
        }
      >
        <div className="axis columns" aria-hidden>
          {looks[0].map((_, column) => (
            <span key={column}>{axisLabel(rules, 'column', column)}</span>
          ))}
        </div>
        <div className="axis rows" aria-hidden>
          {looks.map((_, row) => (
            <span key={row}>{axisLabel(rules, 'row', row)}</span>
          ))}
        </div>
        <div className="sea">
          {waters.ships.map(({ cells, status, ...ship }) =>
            cells ? (
              <Overlay key={ship.name} className={`ship ${status}`} cells={cells}>
                <ShipArt ship={ship} orientation={orientationOf(cells)} />
              </Overlay>
            ) : null,
          )}
          <div
            role="grid"
            aria-label={label}
            aria-multiselectable={rules.turn === 'volley' || undefined}
            onPointerDown={onPointerDown}
            onPointerMove={onPointerMove}
            onPointerLeave={() => point(null)}
            onBlur={({ target }) => target === pointed.current && point(null)}
            onClick={onClick}
            onKeyDown={onKeyDown}
            onFocus={({ target }) => {
              setCursor(cellOf(target) ?? cursor);
              if (target.matches(':focus-visible')) point(target);
            }}
          >
            {looks.map((row, index) => (
              <Row
                key={index}
                rules={rules}
                row={index}
                looks={row}
                selected={selected.flatMap((at) => (at.row === index ? at.column : []))}
                tabStop={isTabStop && index === cursor.row ? cursor.column : undefined}
              />
            ))}
          </div>
          {children}
        </div>
      </div>
    </div>
  );
}

type OverlayProps = { className: string; cells: readonly Coordinate[]; children?: ReactNode };

/** Something drawn over a cell of a grid, or over a line of them. */
export function Overlay({ className, cells, children }: OverlayProps): JSX.Element {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  const span = (count: number): string => `calc(${count} * var(--cell))`;
  const style = {
    top: span(first.row),
    left: span(first.column),
    height: span(last.row - first.row + 1),
    width: span(last.column - first.column + 1),
  };
  return (
    <div className={`overlay ${className}`} style={style}>
      {children}
    </div>
  );
}

function findCell(grid: Element, at: Coordinate): HTMLElement | null {
  return grid.querySelector(`[data-at="${at.row} ${at.column}"]`);
}

/** Centres a cell that is out of sight. `scrollIntoView` would move the page as well. */
function scrollWithin(frame: HTMLElement, at: Coordinate): void {
  const outer = frame.getBoundingClientRect();
  const cell = findCell(frame, at)?.getBoundingClientRect() ?? outer;
  const left = cell.x + cell.width / 2 - (outer.x + outer.width / 2);
  const top = cell.y + cell.height / 2 - (outer.y + outer.height / 2);
  if (
    2 * Math.abs(left) > outer.width - cell.width ||
    2 * Math.abs(top) > outer.height - cell.height
  ) {
    frame.scrollBy({ left, top });
  }
}

function moved({ row, column }: Coordinate, key: string, rules: Rules): Coordinate | undefined {
  const moves: Partial<Record<string, Coordinate>> = {
    ArrowUp: { row: row - 1, column },
    ArrowDown: { row: row + 1, column },
    ArrowLeft: { row, column: column - 1 },
    ArrowRight: { row, column: column + 1 },
    Home: { row, column: 0 },
    End: { row, column: rules.columns - 1 },
    PageUp: { row: Math.max(row - 10, 0), column },
    PageDown: { row: Math.min(row + 10, rules.rows - 1), column },
  };
  const next = moves[key];
  return next && (isOnBoard(rules, next) ? next : { row, column });
}
