import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { runModule } from './support/command.js';
import { chartNamed } from './support/coverage.js';

const DOCS = readdirSync('docs/charts').filter((file) => !/opponent/.test(file));
const OUTLINES = ['session', 'table', 'placing', 'referee', 'connection', 'match', 'ship'];
const outlines = JSON.parse(
  runModule(`import { pictureOf } from './scripts/pictures/index.js';
    console.log(JSON.stringify(await Promise.all(${JSON.stringify(OUTLINES)}.map((name) => pictureOf(name, true)))));`),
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

const named = (guard) => guard.guards?.flatMap(named) ?? [guard.type ?? guard];

function triggerOf({ eventType, delay }) {
  if (delay) return `after ${delay}`;
  return /^xstate\.(done|error)/.exec(eventType)?.[1] ?? (eventType || 'always');
}

test.each(PICTURES)(
  '%s, the %s chart has every state, and every transition with its event, its guard and its target',
  async (_, name, svg) => {
    const { root } = await chartNamed(name);
    const partsOf = (kind) =>
      [...svg.matchAll(new RegExp(`<g data-${kind}="(.*?)"(.*?)</g>`, 'g'))].map(
        ([, ids, rest]) => ({
          ids: ids.split(' '),
          text: [...rest.matchAll(/<text.*?>(.*?)</g)].map(([, text]) => text).join(' '),
          ends: /data-from="(.*?)" data-to="(.*?)"/.exec(rest)?.slice(1),
        }),
      );
    const [events, guards, arrows] = ['event', 'guard', 'arrow'].map(partsOf);

    const ids = statesIn(root).flatMap((state) => {
      if (state.parent) expect(svg).toContain(`data-state="${state.id}"`);
      return [...[...state.transitions.values()].flat(), ...(state.always ?? [])]
        .filter(({ eventType }) => !eventType.startsWith('xstate.snapshot'))
        .map((transition, index) => {
          const id = `${state.id}:${index}`;
          const [event, guard, arrow] = [events, guards, arrows].map((parts) =>
            parts.find((part) => part.ids.includes(id)),
          );
          const [to = state] = transition.target ?? [];
          expect(event.text).toContain(triggerOf(transition));
          for (const word of named(transition.guard ?? { guards: [] }))
            expect(guard.text).toContain(word);
          if (arrow) expect(arrow.ends).toEqual([state.id, to.id]);
          else expect(event.text).toContain(to === state ? '↻' : `→ ${to.key}`);
          return id;
        });
    });
    expect(events.flatMap((event) => event.ids).sort()).toEqual(ids.sort());
  },
);
