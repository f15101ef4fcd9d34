import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { HotSeat } from '../../src/hotSeat/hotSeat.js';
import { Board, Game } from '../../src/index.js';
import { across, allCells, FLEET, valueOf, verdictOf } from '../support/moves.js';

const start = (options = {}) => valueOf(HotSeat.start(options));
const draftOf = (seat) => Board.placements(seat.getSnapshot().draft);
const withMeta = (meta) => JSON.stringify({ ...JSON.parse(new Game().save()), meta });

function sendAll(seat, ...commands) {
  for (const command of commands)
    valueOf(seat.send(typeof command === 'string' ? { type: command } : command));
  return seat;
}

test('placing a placed ship moves it, unless the new place is refused', () => {
  const seat = sendAll(start(), { type: 'ARRANGE', placements: FLEET });
  expect(verdictOf(seat.send({ type: 'PLACE', placement: across('Carrier', 'C3') }))).toBe(
    'overlap',
  );
  expect(draftOf(seat)).toEqual(FLEET);
  sendAll(seat, { type: 'PLACE', placement: across('Carrier', 'A2') });
  expect(draftOf(seat)).toEqual(FLEET.with(0, across('Carrier', 'A2')));
});

test('an unfinished fleet is not ready, and the refusal names a missing ship', () => {
  expect(start().send({ type: 'READY' }).error.message).toBe('The Carrier has not been placed.');
});

test('randomising completes a draft, and deals a complete one again', () => {
  const seat = sendAll(start({ seed: 1 }), { type: 'PLACE', placement: FLEET[0] }, 'RANDOMISE');
  expect([draftOf(seat).length, draftOf(seat)[0]]).toEqual([5, FLEET[0]]);
  expect(draftOf(sendAll(seat, 'RANDOMISE'))[0]).not.toEqual(FLEET[0]);
});

test('one seed repeats a sitting, yet gives the players different fleets', () => {
  const save = () =>
    sendAll(start({ seed: 5 }), 'RANDOMISE', 'READY', 'CONTINUE', 'RANDOMISE', 'READY').save();
  const { p1, p2 } = JSON.parse(save()).fleets;
  expect(save()).toBe(save());
  expect(p1).not.toEqual(p2);
});

test('a saved sitting in format 1 opens with its opponent and half-placed fleet', () => {
  const text = readFileSync('test/fixtures/format-1-sitting.json', 'utf8');
  const seat = valueOf(HotSeat.resume(text));
  expect(seat.getSnapshot()).toMatchObject({ kind: 'placing', hasComputer: true });
  expect(draftOf(seat)).toEqual([across('Carrier', 'B2')]);
  expect(seat.save()).toBe(text);
});

test('ships that a library user placed become the draft', () => {
  const game = new Game();
  game.place('p1', FLEET[1]);
  expect(draftOf(sendAll(valueOf(HotSeat.resume(game.save())), 'CONTINUE'))).toEqual([FLEET[1]]);
});

test("another adapter's meta is kept, and a damaged one is refused with the field", () => {
  expect(JSON.parse(valueOf(HotSeat.resume(withMeta({ room: 4 }))).save()).meta).toEqual({
    room: 4,
  });
  expect(HotSeat.resume(withMeta({ computer: 'genius' })).error.message).toContain('meta.computer');
  expect(HotSeat.resume(withMeta({ draft: [across('Carrier', 'A9')] })).error.message).toContain(
    'meta.draft',
  );
});

test.each([undefined, 4])(
  'in a rematch the computer has a new fleet and new shots (seed %s)',
  (seed) => {
    const finish = (seat) => {
      sendAll(seat, { type: 'ARRANGE', placements: FLEET }, 'READY');
      for (const target of allCells({ rows: 10, columns: 10 })) {
        seat.send({ type: 'LET_COMPUTER_FIRE' });
        seat.send({ type: 'FIRE', player: 'p1', target });
      }
      const { shots, view } = seat.getSnapshot();
      return [
        shots
          .filter(({ by }) => by === 'p2')
          .slice(0, 9)
          .map(({ at }) => at),
        view.players.p2.ships.map(({ cells }) => cells),
      ];
    };
    const seat = start({ computer: 'easy', seed });
    const [shots, fleet] = finish(seat);
    for (const sitting of [valueOf(HotSeat.resume(seat.save())), seat]) {
      const [newShots, newFleet] = finish(sendAll(sitting, 'REMATCH'));
      expect(newShots).not.toEqual(shots);
      expect(newFleet).not.toEqual(fleet);
    }
  },
);

test('a ship in hand is saved where it last lay', () => {
  const seat = sendAll(
    start(),
    { type: 'ARRANGE', placements: FLEET },
    { type: 'PICK_UP', ship: 'Carrier' },
  );
  expect([draftOf(seat), JSON.parse(seat.save()).meta.draft]).toEqual([FLEET.slice(1), FLEET]);
});
