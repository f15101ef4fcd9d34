import type { JSX } from 'react';
import { Words } from '../ui/Words.js';
import { CODE } from './explainer/sentences.js';

/** Text about a chart, with the chart's own names set as code. */
export function Sentence({ children: text }: { children: string }): JSX.Element {
  return (
    <span key={text}>
      {text.split(CODE).map((part, index) =>
        index % 2 === 0 ? (
          <Words key={index}>{part}</Words>
        ) : (
          <code key={index} translate="no">
            {part}
          </code>
        ),
      )}
    </span>
  );
}

/** The same, with a paragraph for each line. */
export function Paragraphs({ children: text }: { children: string }): JSX.Element[] {
  return text.split('\n').map((line, index) => (
    <p key={index}>
      <Sentence>{line}</Sentence>
    </p>
  ));
}
