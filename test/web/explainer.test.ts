import { expect, test } from '@jest/globals';
import { assign, createActor } from 'xstate';
import { matchMachine, shipMachine } from '../../src/index.js';
import { startOf } from '../../src/session/open.js';
import { openEntry } from '../../src/storage/entryText.js';
import { tableOn } from '../../src/table/effects.js';
import { screenOf } from '../../src/table/screenOf.js';
import { tableMachine } from '../../src/table/table.chart.js';
import {
  actionNames,
  formatGuard,
  namesIn,
  statesIn,
  transitionId,
  transitionsOf,
} from '../../src/web/statechart/explainer/charts.js';
import { ACTIONS, GUARDS } from '../../src/web/statechart/explainer/glossary.js';
import { readMatch, readReport } from '../../src/web/statechart/explainer/matchReadings.js';
import {
  CODE,
  describeArrow,
  describeGuard,
  describeState,
} from '../../src/web/statechart/explainer/sentences.js';
import { Trace } from '../../src/web/statechart/explainer/trace.js';
import { describeTrial, wrongMovesIn } from '../../src/web/statechart/explainer/wrongMoves.js';
import { chartNamed } from '../support/coverage.js';
import { across, battle, duel, fireAll, valueOf } from '../support/moves.js';
import { Browser } from '../support/store.js';
import { parentThat } from '../support/table.js';

const plain = (text) => text.replaceAll(CODE, '`');
const TWO_SHIPS = [across('Cruiser', 'A1'), across('Destroyer', 'C1')];

/** A saved match on a table whose actors are traced, perhaps with another ship machine. */
function traced(game, ship = shipMachine) {
  const trace = new Trace();
  const { referee } = tableOn(new Browser().tab(), false).implementations.actors;
  const match = matchMachine.provide({ actors: { ship } });
  const table = createActor(
    tableMachine.provide({
      actors: { referee: referee.provide({ actors: { match } }) },
      guards: { pauses: () => false },
    }),
    {
      input: startOf({ id: 'a', entry: valueOf(openEntry(game.save())) }, true),
      parent: parentThat(() => undefined, undefined, trace.inspect),
    },
  ).start();
  const screen = () => screenOf(table.getSnapshot());
  return {
    screen,
    fire: (cells) => cells.split(' ').forEach((target) => table.send({ type: 'FIRE', target })),
    read: (shots = screen().shots.length) =>
      readMatch(
        trace,
        table.getSnapshot().children.referee.getSnapshot().children.match,
        screen(),
        shots,
      ),
  };
}

/** All that the panel could draw of a reading. */
const shownOf = ({ value, taken, story, log, hits, ships = [] }) => [
  value,
  taken.map(transitionId),
  story,
  log,
  hits,
  ships.map(shownOf),
];

test('a step is told with its event, its guards, its actions and the child that it reached', () => {
  const live = traced(duel({ names: { p1: 'Ada', p2: 'Bo' } }));
  live.fire('A1');
  expect(plain(live.read().story).split('\n')).toEqual([
    'Ada fired at A1: hit. That was the event `FIRE`. The guard `isLegal` said yes, as the move passes every check, and `keepsTurn` said no, so the match went from `p1` to `p2`. The action `resolveShots` marks each shot on the board, and the action `tellShipsHit` sends HIT to a ship if one was struck.',
    "The child actor of one of Bo's ships was sent `HIT`. The guard `isLastCell` said no, so the ship stayed in `afloat`. The action `countHit` adds one to the ship's hits.",
  ]);
  live.fire('J1 A2 J2 A3');
  expect(plain(live.read().story)).toMatch(
    /by an `always` transition, the guard `aFleetIsSunk`.*`won`, a final state.*Bo's Cruiser.*to `sunk`/s,
  );
});

test('the panel shows the running ship actors: with another ship machine, it shows that one', () => {
  const fragile = shipMachine.provide({
    guards: { isLastCell: () => true },
    actions: { countHit: assign({ hits: 7 }) },
  });
  const seen = [shipMachine, fragile].map((ship) => {
    const live = traced(duel({ rules: { fleet: [3], hits: 'named' } }), ship);
    live.fire('A1');
    const { ships, log } = live.read();
    return [
      ships[1].value,
      ships[1].hits,
      ships[1].taken.map(transitionId),
      plain(log.at(-1).text),
    ];
  });
  expect(seen).toEqual([
    ['afloat', 1, ['ship.afloat:1'], "Player 2's Cruiser is in `afloat`."],
    ['sunk', 7, ['ship.afloat:0'], "Player 2's Cruiser is in `sunk`."],
  ]);
});

test('a replay shows the match and its ships as they stood after each shot, and not a refusal between', () => {
  const live = traced(duel());
  live.fire('A1 J1 A1 A2 J2 A3');
  const after = (shots) => {
    const { value, ships, log } = live.read(shots);
    return [value.inProgress ?? value, ships[1].hits, ships[1].value, log.at(-1).event].join();
  };
  expect([0, 1, 2, 3, 5].map(after)).toEqual([
    'p1,0,afloat,PLACE',
    'p2,1,afloat,HIT',
    'p1,1,afloat,FIRE',
    'p2,2,afloat,HIT',
    'won,3,sunk,HIT',
  ]);
  expect(plain(JSON.stringify(live.read().log))).toContain('No transition took it.');
});

test.each([
  ['which ship took an unnamed hit', {}, 'A1'],
  ['whether a ship has sunk in silence', { sinking: 'silent' }, 'A1 J1 A2'],
  ['the same under volleys', { sinking: 'silent', turn: 'volley' }, ''],
])('nothing tells %s', (_, fields, cells) => {
  const shownWith = (...starts) => {
    const game = battle(
      { rules: { fleet: [3, 2], ...fields } },
      TWO_SHIPS.map(({ ship }, index) => across(ship, starts[index])),
    );
    if (cells) fireAll(game, cells);
    else game.fireVolley('p1', ['A1', 'A2']);
    const live = traced(game);
    const { view, shots } = live.screen();
    const { snapshot } = live.read().step;
    const trials = wrongMovesIn(snapshot, shots).map(({ event }) =>
      describeTrial(snapshot, event, view),
    );
    // A salvo's size tells of a sinking, in the game too.
    return JSON.stringify([shownOf(live.read()), fields.turn ? [] : trials]);
  };
  expect(shownWith('A1', 'C1')).toBe(shownWith('C1', 'A1'));
  expect(shownWith('A1', 'C1')).toContain("one of Player 2's ships");
});

test.each(['alternate', 'volley'])(
  'each wrong move is refused by its own check, under %s',
  (turn) => {
    const game = battle({ rules: { fleet: [3, 2], turn } }, TWO_SHIPS);
    const checks = () =>
      wrongMovesIn(game.snapshot, game.shots).map(({ title, event }) => {
        const text = plain(describeTrial(game.snapshot, event, game.view()));
        return `${title}: ${/check `(\w+)`/.exec(text)[1]}, ${/says no|no transition for it|final state/.exec(text)}`;
      });
    expect(checks()[1]).toBe('Fire off the board: boardAllowsIt, says no');
    for (const player of ['p1', 'p2'])
      game.fireVolley(player, ['J1', 'J2'].slice(0, turn === 'volley' ? 2 : 1));
    expect(checks()).toEqual([
      'Fire out of turn: turnAllowsIt, says no',
      'Fire at a cell twice: boardAllowsIt, says no',
      'Place a ship in battle: phaseAllowsIt, no transition for it',
    ]);
    game.resign('p1');
    expect(checks()).toEqual(['Fire after the end: phaseAllowsIt, final state']);
  },
);

test('a match on a server is shown as it was reported, with no transition, and says so', () => {
  const game = fireAll(duel(), 'A1 J1 A2 J2 A3');
  const [before, end] = [4, 5].map((shots) =>
    readReport({ view: game.view(), shots: game.shots }, shots),
  );
  expect([before.value, before.ships[1].value, end.value, end.ships[1].value]).toEqual([
    { inProgress: 'p1' },
    'afloat',
    'won',
    'sunk',
  ]);
  expect([before.ships[1].hits, end.taken, end.story]).toEqual([
    2,
    [],
    expect.stringContaining('the server reported'),
  ]);
});

test.each(Object.keys(GUARDS))(
  'every part of the %s chart is explained, and no meaning is left over',
  async (name) => {
    const states = statesIn((await chartNamed(name)).root);
    const transitions = states.flatMap(transitionsOf);
    const guards = new Set(transitions.flatMap(({ guard }) => namesIn(guard)));
    for (const { guard } of transitions) if (guard) formatGuard(guard, (said) => guards.add(said));
    expect([...guards].sort()).toEqual(Object.keys(GUARDS[name]).sort());
    const texts = [
      ...states.map(describeState),
      ...transitions.map((each) => describeArrow([each])),
      ...transitions.filter(({ guard }) => guard).map(describeGuard),
    ];
    expect(texts.filter((text) => /undefined|\[object/.test(text))).toEqual([]);
  },
);

test('every action of the match and of a ship has its meaning', () => {
  const actions = [matchMachine, shipMachine].flatMap(({ root }) =>
    statesIn(root)
      .flatMap(transitionsOf)
      .flatMap((each) => actionNames(each.actions)),
  );
  expect([...new Set(actions)].sort()).toEqual(Object.keys(ACTIONS).sort());
});
