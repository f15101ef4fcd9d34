import { expect, test } from '@jest/globals';
import { createActor } from 'xstate';
import { hotSeatMachine } from '../../machines/hotSeat.js';
import { HotSeat } from '../../src/hotSeat/hotSeat.js';
import { commandsFor, hotSeatPaths, kindOf, seatAfter } from '../support/hotSeatPaths.js';
import { valueOf } from '../support/moves.js';

/** The path to everything in a value that gives away where a ship afloat lies. */
function secretsIn(value, path = 'screen') {
  if (typeof value !== 'object' || value === null) return [];
  if ('occupants' in value) return value.occupants.some((ship) => ship >= 0) ? [path] : [];
  if ('from' in value || ('length' in value && value.cells && value.status !== 'sunk'))
    return [path];
  return Object.entries(value).flatMap(([key, inner]) => secretsIn(inner, `${path}.${key}`));
}

function expectNoSecret(screen) {
  const fleetOf = (player) => `screen.view.players.${player}.ships.0`;
  const allowed = [
    screen.kind === 'placing' && 'screen.draft',
    screen.kind === 'peeking' && fleetOf(screen.player),
    screen.hasComputer && fleetOf('p1'),
    ...(screen.kind === 'result' ? [fleetOf('p1'), fleetOf('p2')] : []),
  ];
  expect(secretsIn(screen).filter((path) => !allowed.includes(path))).toEqual([]);
}

test.each([
  ['two people', undefined, 'placing handOver aiming curtain peeking result'],
  ['the computer', 'hard', 'placing aiming computerAiming result'],
])(
  'with %s, no state shows a hidden ship, nor does any step from it or a resume',
  (_, computer, kinds) => {
    const seen = new Set();
    for (const { commands, state } of hotSeatPaths(computer)) {
      let seat = seatAfter(commands, computer);
      const screen = seat.getSnapshot();
      seen.add(screen.kind);
      expect(screen.kind).toBe(kindOf(state));
      expectNoSecret(screen);
      if (screen.kind === 'placing') expect(screen.draft).toEqual(state.context.draft);
      if (screen.kind === 'peeking') {
        expect(screen.player).toBe(commands.findLast(({ type }) => type === 'PEEK').player);
        expect(screen.view.players[screen.player].ships[0].cells).not.toBeNull();
      }

      const resumed = valueOf(HotSeat.resume(seat.save()));
      expect(resumed.save()).toBe(seat.save());
      expectNoSecret(resumed.getSnapshot());
      if (!computer) expect(['handOver', 'aiming', 'result']).toContain(resumed.getSnapshot().kind);

      for (const command of commandsFor(state.context.player)) {
        const before = seat.getSnapshot();
        if (seat.send(command).ok) {
          expect(state.can(command)).toBe(true);
          expectNoSecret(seat.getSnapshot());
          seat = seatAfter(commands, computer);
        } else {
          expect(seat.getSnapshot()).toBe(before);
        }
      }
    }
    expect(seen).toEqual(new Set(kinds.split(' ')));
  },
);

test('without its actions on the match, the chart fails loudly instead of dropping a shot', () => {
  const errors = [];
  const actor = createActor(hotSeatMachine, { input: { phase: 'inProgress', player: 'p1' } });
  actor.subscribe({ error: (error) => errors.push(error.message) });
  actor.start().send({ type: 'FIRE', player: 'p1', target: 'A1' });
  expect(errors).toEqual([expect.stringContaining('without its actions')]);
});
