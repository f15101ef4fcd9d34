import { enqueueActions } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { hotSeatMachine } from '../../machines/hotSeat.js';
import { HotSeat } from '../../src/hotSeat/hotSeat.js';
import { across, boardOf, valueOf } from './moves.js';

export const RULES = { rows: 3, columns: 3, fleet: [2], turn: 'againOnHit' };
export const PLACEMENTS = { p1: across('Destroyer', 'A1'), p2: across('Destroyer', 'C2') };
const TARGETS = { p1: ['C2', 'C3', 'B2'], p2: ['A1', 'A2', 'B2'] };

/** Everything that people might try, at the right moment or not. */
export const commandsFor = (placer) => [
  { type: 'PLACE', placement: PLACEMENTS[placer] },
  { type: 'ARRANGE', placements: [PLACEMENTS[placer]] },
  { type: 'PICK_UP', ship: 'Destroyer' },
  ...['CLEAR', 'READY', 'CONTINUE', 'BACK', 'REMATCH', 'LET_COMPUTER_FIRE'].map((type) => ({
    type,
  })),
  ...['p1', 'p2'].flatMap((player) => [
    { type: 'PEEK', player },
    ...TARGETS[player].map((target) => ({ type: 'FIRE', player, target })),
  ]),
];

export function seatAfter(commands, computer) {
  const seat = valueOf(HotSeat.start({ rules: RULES, computer, seed: 1 }));
  for (const command of commands) seat.send(command);
  return seat;
}

/**
 * The shortest path to every state of the hot-seat chart, as `{ commands, state }`. A traversal cannot
 * share a live match, so each move is put to a new one that replays the path so far.
 */
export function hotSeatPaths(computer) {
  const draft = boardOf(RULES);
  const askMatch = enqueueActions(({ context, event, enqueue }) => {
    const arranging =
      context.phase === 'setup' ? [{ type: 'PLACE', placement: PLACEMENTS[context.player] }] : [];
    const moves = [...context.moves, { type: 'CONTINUE' }, ...arranging, event];
    const seat = seatAfter(moves.slice(0, -1), computer);
    if (!seat.send(event).ok) return;
    const { view, player, shots } = seat.getSnapshot();
    const rematches = moves.filter(({ type }) => type === 'REMATCH').length;
    const fired = shots.map((shot) => JSON.stringify(shot)).sort();
    enqueue.assign({ moves, rematches, fired });
    enqueue.raise({ type: 'MOVED', standing: { phase: view.phase, player, draft } });
  });
  const actions = {
    commitFleet: askMatch,
    fire: askMatch,
    fireForComputer: askMatch,
    startRematch: askMatch,
  };

  const paths = getShortestPaths(hotSeatMachine.provide({ actions }), {
    input: {
      phase: 'setup',
      player: 'p1',
      draft,
      hasComputer: Boolean(computer),
      isResumed: false,
      moves: [],
      rematches: 0,
    },
    events: ({ context }) => commandsFor(context.player),
    filterEvents: (snapshot, event) => snapshot.can(event),
    stopWhen: ({ context }) => context.rematches > 0 && context.phase !== 'setup',
    serializeState: ({ value, context }) =>
      JSON.stringify([value, { ...context, moves: undefined }]),
    limit: 20_000,
  });
  return paths.map(({ steps, state }) => ({
    commands: steps.slice(1).map((step) => step.event),
    state,
  }));
}

export const kindOf = ({ value }) => value.battle ?? value;
