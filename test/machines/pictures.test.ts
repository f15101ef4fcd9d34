import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { runModule } from '../support/command.js';
import { chartNamed } from '../support/coverage.js';

const DOCS = readdirSync('docs/charts').filter((file) => !/actors|opponent/.test(file));
const OUTLINES = ['match', 'table', 'placing', 'referee', 'connection'];
const outlines = JSON.parse(
  runModule(`import { pictureOf } from './scripts/pictures.js';
    console.log(JSON.stringify(await Promise.all(${JSON.stringify(OUTLINES)}.map((name) => pictureOf(name, false)))));`),
);
const PICTURES = [
  ...DOCS.map((file) => [
    'in the docs',
    file.replace('.svg', ''),
    readFileSync(`docs/charts/${file}`, 'utf8'),
  ]),
  ...OUTLINES.map((name, index) => ['on the page', name, outlines[index]]),
];

const statesIn = (state) => [state, ...Object.values(state.states).flatMap(statesIn)];

function wordsFor({ eventType, guard, delay }) {
  const named = (each) => each.guards?.flatMap(named) ?? [each.type ?? each];
  if (delay) return [`after ${delay}`];
  if (eventType) return [/^xstate\.(done|error)/.exec(eventType)?.[1] ?? eventType];
  return guard ? named(guard).filter((name) => typeof name === 'string') : ['else'];
}

test.each(PICTURES)(
  '%s, the %s chart has every state, and every transition with its event or its guard',
  async (_, name, svg) => {
    const { root } = await chartNamed(name);
    // Each transition's words, with the arrow that they label, if they are not listed in a state's box.
    const drawn = svg.split(/(?=<g (?:id=|data-from=))/).flatMap((part) =>
      [...part.matchAll(/<g data-transition="(.*?):\d+">(.*?)<\/g>/gs)].map(
        ([, source, markup]) => ({
          source,
          arrow: /^<g data-from="(.*?)" data-to="(.*?)"/.exec(part)?.slice(1).join(),
          text: markup.replace(/<.*?>/gs, ''),
        }),
      ),
    );

    for (const state of statesIn(root)) {
      expect(svg).toContain(`id="${state.id}"`);
      const transitions = [...[...state.transitions.values()].flat(), ...(state.always ?? [])];
      for (const transition of transitions.filter(
        ({ eventType }) => !eventType.startsWith('xstate.snapshot'),
      )) {
        const to = transition.target?.[0];
        const index = drawn.findIndex(
          ({ source, arrow, text }) =>
            source === state.id &&
            wordsFor(transition).every((word) => text.includes(word)) &&
            (arrow
              ? arrow === `${state.id},${to?.id}`
              : to
                ? text.includes(`→ ${to.key}`)
                : !text.includes('→')),
        );
        expect([state.id, wordsFor(transition), to?.id, index >= 0]).toEqual([
          state.id,
          wordsFor(transition),
          to?.id,
          true,
        ]);
        drawn.splice(index, 1);
      }
    }
    expect(drawn).toEqual([]);
  },
);
