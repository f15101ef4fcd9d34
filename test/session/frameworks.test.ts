import { expect, test } from '@jest/globals';
import { runModule } from '../support/command.js';

// These run on the built package, as a user's program would.

const OPEN = `
  import { openTable } from 'battleship-engine/table';
  const table = await openTable({ rules: 'duel' });
  const place = (on = table) => ['RANDOM', 'READY'].forEach((step) => on.send({ type: 'PLACING.' + step }));`;

test("XState's useSelector draws a component again when its part of the screen changes", () => {
  const output = runModule(`${OPEN}
    import { useSelector } from '@xstate/react';
    import { createElement } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    // A component that draws nothing needs only this much of a browser.
    globalThis.window = { HTMLIFrameElement: class {} };
    const root = createRoot({ nodeType: 1, tagName: 'DIV', ownerDocument: null, addEventListener() {} });
    const Kind = () => console.log(useSelector(table, (screen) => screen.kind));
    flushSync(() => root.render(createElement(Kind)));
    for (const type of ['PLACING.RANDOM', 'PLACING.READY']) flushSync(() => table.send({ type }));
    root.unmount();`);
  expect(output).toBe('placing\nhandOver\n');
});

test("a table is a store of Svelte's", () => {
  const output = runModule(`${OPEN}
    import { derived, get } from 'svelte/store';
    const stop = derived(table, (screen) => screen.kind).subscribe((kind) => console.log(kind));
    place();
    stop();
    table.send({ type: 'CONTINUE' });
    console.log(get(table).player);`);
  expect(output).toBe('placing\nhandOver\np2\n');
});

test("a table, its screen and a Game all work inside Vue's ref", () => {
  const output = runModule(`${OPEN}
    import { Game } from 'battleship-engine';
    import { computed, ref, watchSyncEffect } from 'vue';
    const [held, screen, game] = [ref(table), ref(), ref(new Game())];
    held.value.subscribe((next) => (screen.value = next));
    const kind = computed(() => screen.value.kind);
    watchSyncEffect(() => console.log(kind.value));
    place(held.value);
    game.value.resign('p1');
    console.log(game.value.winner);`);
  expect(output).toBe('placing\nhandOver\np2\n');
});
