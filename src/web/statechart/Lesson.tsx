import { useLayoutEffect, useRef, type JSX } from 'react';
import { showMore } from '../ui/more.js';
import { Words } from '../ui/Words.js';
import { statesIn, transitionId, transitionsOf } from './explainer/charts.js';
import type { Reading } from './explainer/readings.js';
import { code, describeArrow, describeGuard, describeState } from './explainer/sentences.js';
import type { WrongMove } from './explainer/wrongMoves.js';
import { Key } from './Key.js';
import type { Part } from './Picture.js';
import { Paragraphs, Sentence } from './Sentence.js';

/** The pages below the picture. */
export type Page = 'Step' | 'Wrong moves' | 'Key' | 'Log';

type Props = {
  page: Page;
  /** Whether the chart is still to be introduced. */
  isNewcomer: boolean;
  reading: Reading;
  part?: Part;
  /** The wrong moves that can be tried, and what came of the one that was. */
  wrongMoves: readonly WrongMove[];
  trial?: { readonly title: string; readonly text: string };
  onTurn: (page: Page) => void;
  onTry: (title: string) => void;
};

const PAGES: readonly Page[] = ['Step', 'Wrong moves', 'Key', 'Log'];

const INTRODUCTION =
  'This statechart is the running rules of your match. Each box is a state, and events move the match along the arrows. Place your fleet, fire, and watch which arrow lights. Then try a wrong move. The key explains each word.';

/** What is said below a picture. */
export function Lesson({
  page,
  isNewcomer,
  reading,
  part,
  wrongMoves,
  trial,
  onTurn,
  onTry,
}: Props): JSX.Element {
  const { id, description } = reading.machine.root;
  const lead = isNewcomer ? INTRODUCTION : id !== 'match' && description;
  const invitation =
    wrongMoves.length > 0
      ? 'Ask the match what it would do with a move that the rules forbid. Your game is not changed.'
      : 'This match runs on the server. Wrong moves can be tried in a match on this device.';
  // What a tap has asked for is brought into sight.
  const answer = useRef<HTMLDivElement>(null);
  const asked = trial?.title ?? part?.ids;
  useLayoutEffect(() => {
    if (asked) answer.current?.scrollIntoView({ block: 'nearest' });
  }, [asked]);
  return (
    <section className={page === 'Step' ? 'card lesson' : 'card lesson long'}>
      <div className="tabs" role="group" aria-label="Explanation">
        {PAGES.map((each) => (
          <button key={each} aria-pressed={each === page && !part} onClick={() => onTurn(each)}>
            {each === 'Step' ? 'Last step' : each}
          </button>
        ))}
      </div>
      <div
        key={page}
        ref={showMore}
        className="text more"
        role="region"
        aria-label="About the chart"
        tabIndex={0}
      >
        {page === 'Wrong moves' && (
          <div className="trials">
            {wrongMoves.map(({ title }) => (
              <button
                key={title}
                aria-pressed={title === trial?.title}
                onClick={() => onTry(title)}
              >
                {title}
              </button>
            ))}
          </div>
        )}
        {page === 'Step' && !part && lead && (
          <p className="lead">
            <Words>{lead}</Words>
          </p>
        )}
        {page === 'Step' && !part && reading.earlier && (
          <details className="earlier">
            <summary>
              <Words>{`Before that: ${reading.earlier.title}`}</Words>
            </summary>
            <Paragraphs>{reading.earlier.story}</Paragraphs>
          </details>
        )}
        <div ref={answer} aria-live={part || trial ? 'polite' : undefined}>
          {page === 'Step' && (
            <Paragraphs>{part ? describePart(reading, part) : reading.story}</Paragraphs>
          )}
          {page === 'Wrong moves' && <Paragraphs>{trial?.text ?? invitation}</Paragraphs>}
        </div>
        {page === 'Log' && reading.log.length === 0 && <Paragraphs>{reading.story}</Paragraphs>}
        {page === 'Key' && <Key />}
        {page === 'Log' && (
          <ol className="log" aria-label="Events, the latest first">
            {reading.log.toReversed().map(({ event, text, story }, index) => {
              const line = <Sentence>{`${code(event)} ${text}`}</Sentence>;
              return (
                <li key={`${reading.log.length - index} ${text}`}>
                  {story ? (
                    <details>
                      <summary>{line}</summary>
                      <Paragraphs>{story}</Paragraphs>
                    </details>
                  ) : (
                    line
                  )}
                </li>
              );
            })}
          </ol>
        )}
      </div>
    </section>
  );
}

function describePart({ machine }: Reading, { kind, ids }: Part): string {
  if (kind === 'state') return describeState(machine.getStateNodeById(ids));
  const transitions = statesIn(machine.root)
    .flatMap(transitionsOf)
    .filter((each) => ids.split(' ').includes(transitionId(each)));
  return kind === 'guard' ? describeGuard(transitions[0]) : describeArrow(transitions);
}
