import type { JSX } from 'react';
import { perPlayer } from '../../domain/player.js';
import type { View } from '../../domain/view.js';

// No name can hold these two, which isolate a stretch of text.
const NAME_OR_CELL = /(\u2068.*?\u2069|(?<![\p{L}\d])\p{Lu}{1,2}\d{1,3}(?![\p{L}\d]))/u;

/** Sets a player's name apart, so that `Words` can find it in a sentence. */
export function named(name: string): string {
  return `\u2068${name}\u2069`;
}

/** The same screen with its names set apart, to make sentences for `Words` from. */
export function withNamesApart<T extends { readonly view: View }>(screen: T): T {
  const { players } = screen.view;
  const apart = perPlayer((id) => ({ ...players[id], name: named(players[id].name) }));
  return { ...screen, view: { ...screen.view, players: apart } };
}

/**
 * Any text that changes. Only a name in it may be shortened, and no name or cell is translated. A
 * browser's translation swaps text nodes behind the page's back, so a new text gets a new element.
 */
export function Words({ children: text }: { children?: string | null }): JSX.Element | null {
  if (!text) return null;
  return (
    <span key={text} className="words">
      {text.split(NAME_OR_CELL).map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <bdi
            key={index}
            translate="no"
            className={part.startsWith('\u2068') ? 'name' : undefined}
          >
            {part.replace(/[\u2068\u2069]/g, '')}
          </bdi>
        ),
      )}
    </span>
  );
}
