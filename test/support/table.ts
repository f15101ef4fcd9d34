import { createActor, fromCallback, SimulatedClock, waitFor } from 'xstate';
import { Board, Coordinate } from '../../src/index.js';
import { newSeries, startOf } from '../../src/session/open.js';
import { matchesOf } from '../../src/storage/entry.js';
import { localEntry } from '../../src/storage/entryText.js';
import { tableOn } from '../../src/table/effects.js';
import { screenOf } from '../../src/table/screenOf.js';
import { tableMachine } from '../../src/table/table.chart.js';
import { liveGraph } from './liveGraph.js';
import { valueOf } from './moves.js';
import { BOAT, RULES } from './room.js';
import { Browser } from './store.js';

export const ACTIONS = 'place ready continue back peek peekOther miss hit resign rematch'.split(
  ' ',
);
export const cell = (name) => valueOf(Coordinate.parse(name));

/** An actor to stand as a chart's parent: it hears what it is sent, and lends its clock and inspector. */
export const parentThat = (hear, clock, inspect) =>
  createActor(
    fromCallback(({ receive }) => receive(hear)),
    { ...(clock && { clock }), inspect },
  ).start();

/** A running table on the device's referee. If `isLate`, each answer waits for a call of `deliver`. */
export function openTable(
  options = {},
  {
    match = valueOf(localEntry(newSeries(options))),
    isResumed = false,
    isLate = false,
    pauses = false,
    machine = tableMachine,
    actors = {},
  } = {},
) {
  const store = new Browser().tab();
  store.put(match);
  const entries = () => matchesOf(store.list(), match.series).map(({ entry }) => entry);
  const kept = {
    get match() {
      return entries().at(-1);
    },
    problems: [],
    finished: () => entries().slice(0, -1),
  };

  const held = [];
  const prompt = tableOn(store, true).implementations.actors.referee.provide({ actors });
  const late = fromCallback(({ input, sendBack, receive }) => {
    const hold = (answer) => held.push(() => sendBack(answer));
    receive(createActor(prompt, { input, parent: parentThat(hold) }).start().send);
  });
  const clock = new SimulatedClock();
  const table = createActor(
    machine.provide({
      actors: { referee: isLate ? late : prompt },
      guards: { pauses: () => pauses },
    }),
    {
      input: startOf({ entry: match }, isResumed),
      parent: parentThat(({ cause }) => kept.problems.push(cause), clock),
    },
  ).start();

  const self = {
    table,
    kept,
    clock,
    screen: () => screenOf(table.getSnapshot()),
    draft: () => Board.placements(self.screen().draft.board),
    /** Waits until the computer has made all the moves that it can. */
    thought: () =>
      waitFor(table.getSnapshot().children.referee, (referee) => referee.hasTag('idle')),
    deliver: () => held.length > 0 && (held.shift()(), true),
    send(...inputs) {
      for (const input of inputs) table.send(typeof input === 'string' ? { type: input } : input);
      return self;
    },
    /** Does one of the room's actions. */
    act(action) {
      const { player } = self.screen();
      const other = player === 'p1' ? 'p2' : 'p1';
      const inputs = {
        place: {
          type: 'PLACING.PLACE',
          placement: { ship: 'Patrol Boat', from: BOAT[player], to: BOAT[player] },
        },
        ready: 'PLACING.READY',
        peek: { type: 'PEEK', player },
        peekOther: { type: 'PEEK', player: other },
        miss: { type: 'FIRE', target: 'A2' },
        hit: { type: 'AIM', target: cell(BOAT[other]), isPrecise: true },
      };
      return self.send(inputs[action] ?? action.toUpperCase());
    },
  };
  return self;
}

/** The cells of every ship that a screen holds, anywhere in it. */
export function boatsIn(screen) {
  const found = new Set();
  JSON.stringify(screen, (_, value) => {
    if (value?.name && value.length && value.cells)
      value.cells.forEach((at) => found.add(Coordinate.format(at)));
    return value;
  });
  return [...found].sort().join(' ');
}

/** One walk that takes every action which does something, on every screen, for each player. */
export function tour(actions = ACTIONS) {
  const replay = (steps) => {
    const live = openTable({ rules: RULES });
    steps.forEach(live.act);
    return { ...live, take: live.act };
  };
  const graph = liveGraph(replay, ({ table, screen, kept }) => {
    const { value, context } = table.getSnapshot();
    const { isComplete, draft } = screen();
    const place = JSON.stringify([value, context.player, context.report.view.phase, isComplete]);
    const saved = JSON.stringify({ ...JSON.parse(kept.match.record), meta: draft?.board });
    return { place, key: place + saved, onward: actions };
  });

  const edgesFrom = (key) =>
    Object.values(graph[key].transitions)
      .map(({ event, state }) => ({
        action: event.type,
        name: graph[key].state.context.place + event.type,
        to: state.context.key,
      }))
      .filter(({ to }) => to !== key);
  const untaken = new Set(
    Object.keys(graph).flatMap((key) => edgesFrom(key).map(({ name }) => name)),
  );
  const walk = [];
  for (let here = Object.keys(graph)[0]; untaken.size > 0;) {
    const ways = new Map([[here, []]]);
    for (const [key, way] of ways) {
      const edge = edgesFrom(key).find(({ name }) => untaken.has(name));
      if (edge) {
        walk.push(...way, edge.action);
        untaken.delete(edge.name);
        here = edge.to;
        break;
      }
      for (const { action, to } of edgesFrom(key))
        if (!ways.has(to)) ways.set(to, [...way, action]);
    }
  }
  return walk;
}
