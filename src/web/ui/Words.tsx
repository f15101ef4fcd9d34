import type { JSX } from 'react';
import { opponentOf, perPlayer, type Names } from '../../domain/player.js';
import type { View } from '../../domain/view.js';
import { soleViewer } from '../../referee/seats.js';
import type { Screen } from '../../table/screen.js';

// No name can hold these marks. Two of them enclose a name, and the third may divide it.
const [START, END, DIVIDE] = ['\u2068', '\u2069', '\u2066'];
const NAME_OR_CELL = /(\u2068.*?\u2069|(?<![\p{L}\d])\p{Lu}{1,2}\d{1,3}(?![\p{L}\d]))/u;

/** A shorter beginning than this is never all that is left of a name. */
const LEAST_SHARED = 8;
const LAST_LETTERS = /(?:[^\s\p{M}]\p{M}*){0,3}$/u;

/** A name as the long beginning that it shares with another, if any, and the rest, which tells them apart. */
export function divideName(name: string, other: string): [shared: string, own: string] {
  const [letters, others] = [Array.from(name), Array.from(other)];
  const differs = letters.findIndex((letter, index) => letter !== others[index]);
  const shared = letters.slice(0, differs < 0 ? letters.length : differs);
  const start = shared.length < LEAST_SHARED ? '' : shared.join('').replace(LAST_LETTERS, '');
  return [start, name.slice(start.length)];
}

/** Sets the players' names apart, so that `Words` can find them in a sentence. */
export function namesApart(names: Names): Names {
  return perPlayer((id) => {
    const parts = divideName(names[id], names[opponentOf(id)]).filter(Boolean);
    return START + parts.join(DIVIDE) + END;
  });
}

/** The same screen with its names set apart, to make sentences for `Words` from. */
export function withNamesApart<T extends { readonly view: View }>(screen: T): T {
  const { players } = screen.view;
  const names = namesApart(perPlayer((id) => players[id].name));
  const apart = perPlayer((id) => ({ ...players[id], name: names[id] }));
  return { ...screen, view: { ...screen.view, players: apart } };
}

/** The same screen, with someone who is alone at the device called "You". It suits sentences in the past tense. */
export function withYou(screen: Screen): Screen {
  const { view, seats } = screen;
  const players = perPlayer((id) =>
    id === soleViewer(seats) ? { ...view.players[id], name: 'You' } : view.players[id],
  );
  return { ...screen, view: { ...view, players } };
}

/**
 * Any text that changes. Only a name in it may be shortened, and no name or cell is translated. A
 * browser's translation swaps text nodes behind the page's back, so a new text gets a new element.
 */
export function Words({ children: text }: { children?: string | null }): JSX.Element | null {
  if (!text) return null;
  return (
    <span key={text} className="words">
      {text.split(NAME_OR_CELL).map((part, index) => {
        if (index % 2 === 0) return part;
        return part.startsWith(START) ? (
          <Name key={index} parts={part.slice(1, -1).split(DIVIDE)} />
        ) : (
          <bdi key={index} translate="no">
            {part}
          </bdi>
        );
      })}
    </span>
  );
}

/** A name loses its end if it must be shortened, but first any beginning that it shares with the other. */
function Name({ parts }: { parts: readonly string[] }): JSX.Element {
  return (
    <bdi translate="no" className="name">
      {parts.length > 1 ? parts.map((part, index) => <span key={index}>{part}</span>) : parts}
    </bdi>
  );
}
