import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { fromPromise } from 'xstate';
import { ruledOut } from '../../src/domain/view.js';
import { Coordinate, Game } from '../../src/index.js';
import { rewound } from '../../src/referee/rewind.js';
import { openEntry } from '../../src/storage/entryText.js';
import {
  across,
  allCells,
  battle,
  duel,
  fireAll,
  FLEET,
  savedAgain,
  valueOf,
} from '../support/moves.js';
import { boatsIn, cell, openTable } from '../support/table.js';

const resume = (text, options) =>
  openTable({}, { match: valueOf(openEntry(text)), isResumed: true, ...options });
const again = (live) => resume(live.kept.match.record).send('CONTINUE');
const place = (placement) => ({ type: 'PLACING.PLACE', placement });
const aim = (name, isPrecise) => ({ type: 'AIM', target: cell(name), isPrecise });
const series = expect.any(String);
const withMeta = (meta) => JSON.stringify({ ...JSON.parse(new Game().save()), meta });

test('one seed repeats a match, yet gives the players different fleets', () => {
  const steps = ['PLACING.RANDOM', 'PLACING.READY', 'CONTINUE', 'PLACING.RANDOM', 'PLACING.READY'];
  const save = () => JSON.parse(openTable({ seed: 5 }).send(...steps).kept.match.record);
  const { fleets, meta } = save();
  expect([fleets, meta]).toEqual([save().fleets, { seed: 5, series }]);
  expect(fleets.p1).not.toEqual(fleets.p2);
});

test('with a seed, the deal after a resume is the next one, not the first again', () => {
  const twice = openTable({ seed: 5 }).send('PLACING.RANDOM', 'PLACING.CLEAR', 'PLACING.RANDOM');
  const resumed = again(openTable({ seed: 5 }).send('PLACING.RANDOM', 'PLACING.CLEAR'));
  expect(resumed.send('PLACING.RANDOM').draft()).toEqual(twice.draft());
});

test('a format 1 record opens with its opponent and half-placed fleet, and is saved with both', () => {
  const text = readFileSync('test/fixtures/format-1-sitting.json', 'utf8');
  const live = resume(text);
  expect(live.screen()).toMatchObject({ kind: 'placing', seats: { p2: 'computer' } });
  expect(live.draft()).toEqual([across('Carrier', 'B2')]);
  const before = JSON.parse(savedAgain(text));
  expect(JSON.parse(live.send('PLACING.CLEAR', 'PLACING.UNDO').kept.match.record)).toEqual({
    ...before,
    meta: { ...before.meta, series },
  });
});

test('ships that a library user placed become the draft, and stay cleared once they are', () => {
  const game = new Game();
  game.place('p1', FLEET[1]);
  const live = resume(game.save());
  expect(live.screen().kind).toBe('handOver');
  expect(live.send('CONTINUE').draft()).toEqual([FLEET[1]]);
  expect(again(live.send('PLACING.CLEAR')).draft()).toEqual([]);
});

test('a ship in hand is saved where it lay', () => {
  const live = openTable().send(...FLEET.map(place), { type: 'PLACING.CHOOSE', at: cell('A1') });
  expect(again(live).draft()).toEqual(FLEET);
});

test("another adapter's meta is kept, and a damaged one is refused with the field", () => {
  const live = resume(withMeta({ room: 4 })).send('CONTINUE', place(FLEET[0]));
  expect(JSON.parse(live.kept.match.record).meta).toEqual({ room: 4, draft: [FLEET[0]], series });
  expect(openEntry(withMeta({ deals: 'none' })).ok).toBe(true);
  expect(openEntry(withMeta({ computer: 'genius' })).error.details.field).toBe('meta.computer');
  expect(openEntry(withMeta({ draft: [across('Carrier', 'A9')] })).error.message).toContain(
    'meta.draft',
  );
});

test('nothing is written that cannot be read back (slow)', () => {
  const nested = (depth, core) =>
    withMeta({ deep: 0 }).replace(
      '"deep":0',
      `"deep":${'['.repeat(depth)}${core}${']'.repeat(depth)}`,
    );
  const move = (text) => resume(text).send('CONTINUE', place(FLEET[0])).kept;

  const swelling = move(nested(40, Array(30_000).fill('[1]')));
  expect([swelling.problems, again({ kept: swelling }).draft()]).toEqual([[], [FLEET[0]]]);

  for (const text of [nested(100_000, ''), nested(1, Array(150_000).fill('1e20'))]) {
    const { match, problems } = move(text);
    expect([match.record === text, problems]).toEqual([
      true,
      [expect.stringContaining('too large')],
    ]);
  }
});

test("the computer's shot waits until the player's has landed, and its fleet stays out of the table", async () => {
  const live = openTable({ computer: 'easy', seed: 1, rules: 'duel' }, { pauses: true });
  live.send(place(across('Cruiser', 'A1')), 'PLACING.READY', aim('J10', true), aim('J9', true));
  await live.thought();
  live.clock.increment(899);
  expect([live.screen().kind, live.screen().shots.length]).toEqual(['landing', 1]);
  live.clock.increment(1);
  expect([live.screen().kind, live.screen().shots.length]).toEqual(['aiming', 2]);
  expect(live.send({ type: 'PEEK', player: 'p2' }, 'CONTINUE').screen().kind).toBe('aiming');
  expect(boatsIn(live.table.getSnapshot().context)).toBe('A1 A2 A3');
});

test.each([undefined, 4])(
  'a rematch keeps the score, and the computer has a new fleet and new shots (slow) (seed %s)',
  async (seed) => {
    const live = openTable({ computer: 'easy', seed });
    const finish = async () => {
      live.send(...FLEET.map(place), 'PLACING.READY');
      for (const target of allCells({ rows: 10, columns: 10 })) {
        await live.thought();
        live.clock.increment(900);
        live.send({ type: 'FIRE', target });
      }
      await live.thought();
      live.clock.increment(900);
      const { shots, view } = live.screen();
      const opening = shots.filter(({ by }) => by === 'p2').slice(0, 9);
      return [
        opening.map(({ at }) => at),
        view.players.p2.ships,
        view.winner,
        live.kept.match.record,
      ];
    };
    const [shots, fleet, winner, record] = await finish();
    await live.send('REMATCH').thought();
    expect([
      live.screen().score[winner],
      live.kept.finished().map((match) => match.record),
    ]).toEqual([1, [record]]);
    const [newShots, newFleet] = await finish();
    expect(newShots).not.toEqual(shots);
    expect(newFleet).not.toEqual(fleet);
  },
);

test("the referee does not wait for show: the computer's salvo is saved at once, and shown shot by shot", async () => {
  const live = openTable(
    { computer: 'hard', seed: 2, rules: 'salvo', first: 'p2' },
    { pauses: true },
  );
  await live.send(...FLEET.map(place), 'PLACING.READY').thought();
  const game = valueOf(Game.load(live.kept.match.record));
  expect(game.shots).toHaveLength(5);
  for (let shown = 1; shown <= 5; shown++) {
    expect(live.screen().view).toMatchObject({ players: game.replay(shown).view('p1').players });
    expect(live.screen()).toMatchObject({
      kind: shown < 5 ? 'landing' : 'aiming',
      shots: { length: shown },
    });
    live.clock.increment(900);
  }
});

test('at a shared device a shot lands in the waters that it was fired at, until a pause or a press ends that', () => {
  const live = resume(battle().save(), { pauses: true });
  const seen = () => ['kind', 'player', 'target'].map((field) => live.screen()[field]).join();
  live.send(aim('J1', true), aim('J2', true)).clock.increment(899);
  expect([seen(), live.screen().shots.length]).toEqual(['landing,p1,p2', 1]);
  live.clock.increment(1);
  expect(seen()).toBe('aiming,p2,p1');
  live.send(aim('J1', true), 'CONTINUE');
  expect(seen()).toBe('aiming,p1,p2');
});

test('each shot of a volley lands by itself, and so does a winning one, but a shooter who goes on does not wait', () => {
  const live = resume(battle({ rules: 'volley' }).save(), { pauses: true });
  live.send({ type: 'FIRE_VOLLEY', targets: 'A1 B2 C3 D4 E5'.split(' ') }).clock.increment(350);
  expect(live.screen()).toMatchObject({ kind: 'landing', shots: { length: 2 } });
  expect(live.send('CONTINUE').screen()).toMatchObject({ kind: 'aiming', shots: { length: 5 } });

  const run = resume(duel({ rules: { fleet: [3], turn: 'againOnHit' } }).save(), { pauses: true });
  const kinds = ['A1', 'A2', 'A3'].map((name) => run.send(aim(name, true)).screen().kind);
  expect([...kinds, run.send('CONTINUE').screen().kind]).toEqual([
    'aiming',
    'aiming',
    'landing',
    'result',
  ]);
});

test('either of two people can resign, but nobody for the computer, and playing on keeps the undo history', () => {
  const other = { type: 'RESIGN', player: 'p2' };
  expect(resume(battle().save()).send('RESIGN', other, 'CONTINUE').screen().view.resigned).toBe(
    'p2',
  );
  expect(openTable().send('RESIGN', other, 'CONTINUE').screen().view.resigned).toBe('p2');
  expect(
    openTable({ computer: 'easy' }).send('RESIGN', other, 'CONTINUE').screen().view.resigned,
  ).toBe('p1');

  const live = openTable().send(
    place(FLEET[0]),
    'PLACING.CLEAR',
    'RESIGN',
    other,
    'PLACING.RANDOM',
    'BACK',
  );
  expect([live.screen().player, live.send('PLACING.UNDO').draft()]).toEqual(['p1', [FLEET[0]]]);
});

test('a finger aims and then fires, and a fired cell is refused at once', () => {
  const live = resume(fireAll(battle(), 'J1 J1').save());
  expect(live.send(aim('J1', false)).screen().refusal.code).toBe('already-fired');
  expect(live.send(aim('B2', false), aim('B3', false)).screen()).toMatchObject({
    aim: cell('B3'),
    refusal: null,
    shots: { length: 2 },
  });
  expect(live.send(aim('B3', false)).screen()).toMatchObject({ aim: null, shots: { length: 3 } });
});

test('ruled-out water takes a pointed shot only after a warning, and a typed one at once', () => {
  const text = fireAll(battle({ rules: 'house' }), 'I1 B1 I2 B2').save();
  const live = resume(text).send(aim('J3', true));
  expect(live.screen()).toMatchObject({ wasted: cell('J3'), shots: { length: 4 } });
  expect(live.send(aim('J3', true)).screen()).toMatchObject({
    wasted: null,
    shots: { length: 5 },
  });
  for (const input of [{ type: 'FIRE', target: 'J3' }, aim('J4', true)]) {
    expect(resume(text).send(input).screen().shots).toHaveLength(5);
  }
  expect(
    resume(fireAll(Game.load(text).value, 'J3 B3').save())
      .send(aim('J3', true))
      .screen().refusal.code,
  ).toBe('already-fired');
});

test('the cells of a volley are marked and unmarked, and stay marked when it is refused', () => {
  const live = resume(battle({ rules: 'volley' }).save());
  const mark = (cells) => live.send(...cells.split(' ').map((name) => aim(name, true)));
  const seen = () => [
    live.screen().marked.map(Coordinate.format).join(' '),
    live.screen().refusal?.code,
  ];
  mark('A1 B1 A2 B1');
  expect(seen()).toEqual(['A1 A2', undefined]);
  live.send('FIRE_VOLLEY');
  expect(seen()).toEqual(['A1 A2', 'wrong-count']);
  live.send({ type: 'FIRE_VOLLEY', targets: 'C1 C2 C3 C4 K1'.split(' ') });
  expect(seen()).toEqual(['A1 A2', 'out-of-bounds']);
  live.send({ type: 'PEEK', player: 'p2' }, 'CONTINUE', 'BACK');
  mark('J1 J2 J3 J4');
  expect(seen()).toEqual(['A1 A2 J1 J2 J3', 'wrong-count']);
  live.send('FIRE_VOLLEY');
  expect([seen(), live.screen().player, live.screen().shots.length]).toEqual([
    ['', undefined],
    'p2',
    5,
  ]);
  live.send({ type: 'FIRE_VOLLEY', targets: 'J1 J2 J3 J4 J5'.split(' ') });
  mark('J1');
  expect(seen()).toEqual(['', 'already-fired']);
});

test("a volley's marks outlast a reload, but not the volley, and an edited file's are checked", () => {
  const live = resume(battle({ rules: 'volley' }).save()).send(aim('B2', true), aim('A1', true));
  const marksIn = (text) => resume(text).screen().marked.map(Coordinate.format).join(' ');
  const { record } = live.kept.match;
  expect(marksIn(record)).toBe('B2 A1');
  expect(marksIn(record.replace('"B2", "A1"', '"Z9", "C1", "C2", "C3", "C4", "C5", "C6"'))).toBe(
    'C1 C2 C3 C4 C5',
  );
  live.send({ type: 'FIRE_VOLLEY', targets: 'J1 J2 J3 J4 J5'.split(' ') });
  expect(JSON.parse(live.kept.match.record).meta).toEqual({ series });
});

test('under silent sinking, no screen tells a hit that sank from one that did not', async () => {
  const rules = { rows: 3, columns: 4, fleet: [3, 1], sinking: 'silent', turn: 'againOnHit' };
  const own = [across('Cruiser', 'A1'), across('Patrol Boat', 'C4')];
  const screensWith = async (fleet, meta) => {
    const game = new Game({ rules });
    game.placeFleet('p1', own);
    game.placeFleet('p2', fleet);
    const live = resume(JSON.stringify({ ...JSON.parse(game.save()), meta }));
    const screens = [];
    live.table.subscribe(({ value }) => screens.push(JSON.stringify([value, live.screen()])));
    await live.send(aim('B1', true), aim('B2', true), aim('A4', true)).thought();
    live.clock.increment(900);
    return screens;
  };
  for (const meta of [undefined, { computer: 'hard', seed: 1 }]) {
    const screens = await screensWith([across('Cruiser', 'B2'), across('Patrol Boat', 'B1')], meta);
    expect(await screensWith([across('Cruiser', 'B1'), across('Patrol Boat', 'C1')], meta)).toEqual(
      screens,
    );
    expect(screens.at(-1)).toContain('"outcome":"hit"');
  }
});

test("the computer's winning run under silent sinking shows nothing early", () => {
  const game = fireAll(
    battle({ rules: { fleet: [2, 1], sinking: 'silent', turn: 'againOnHit' } }, [
      across('Destroyer', 'A1'),
      across('Patrol Boat', 'C1'),
    ]),
    'C1 J1 A1 A2 C1',
  );
  for (let count = 0; count < 5; count++) {
    expect(rewound({ view: game.view('p1'), shots: game.shots }, count).view).toEqual(
      game.replay(count).view('p1'),
    );
  }
});

test('while a shot is with a late referee, no second one is taken', () => {
  const live = resume(battle({ rules: 'salvo' }).save(), { isLate: true });
  live.deliver();
  live.send(aim('B1', true), aim('B2', true));
  while (live.deliver());
  expect(live.screen()).toMatchObject({
    kind: 'aiming',
    shots: { length: 1 },
    view: { shotsLeft: 4 },
  });
});

test('the players need names that can be told apart', () => {
  expect(() => openTable({ names: { p1: 'Ada', p2: 'ADA' } })).toThrow(
    'Both players are called Ada',
  );
});

test('at a shared device the view is for both players, and a rematch counts the win', () => {
  const live = resume(battle().save());
  expect([live.screen().view.viewer, boatsIn(live.screen())]).toEqual([null, '']);
  expect(live.send('RESIGN', 'CONTINUE', 'REMATCH').screen().score).toEqual({ p1: 0, p2: 1 });
});

test.each(['easy', 'medium', 'hard', 'expert'])(
  'a saved match can have the %s computer',
  (computer) => {
    expect(resume(withMeta({ computer })).screen().seats.p2).toBe('computer');
  },
);

test('only the water beside a sunk ship is ruled out', () => {
  const { rules, players } = fireAll(battle({ rules: 'house' }), 'I1 B1 I2').view('p2');
  expect(ruledOut(rules, players.p2.ships).map(Coordinate.format).join(' ')).toBe(
    'H1 H2 H3 I3 J1 J2 J3',
  );
});

test("if the computer's search throws, it forfeits, and the player is told why", async () => {
  const chooseMove = fromPromise(() => Promise.reject(new RangeError('Out of memory')));
  const live = openTable({ rules: 'duel', computer: 'easy' }, { actors: { chooseMove } });
  await live.send('PLACING.RANDOM', 'PLACING.READY', { type: 'FIRE', target: 'A1' }).thought();
  expect(live.screen()).toMatchObject({
    kind: 'result',
    forfeit: 'crash',
    fault: { cause: expect.stringContaining('Out of memory') },
  });
});
