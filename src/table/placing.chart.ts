import { assertEvent, assign, setup } from 'xstate';
import { Board, boardWithFleet, emptyBoard, moveShipTo, placeAll } from '../domain/board.js';
import { crosswise, orientationOf } from '../domain/geometry.js';
import type { Placement } from '../domain/placement.js';
import type { PlayerId } from '../domain/player.js';
import { known, ok, orThrow, refuse, type Refusal, type Result } from '../domain/result.js';
import type { Rules } from '../domain/rules.js';
import { dealSeed, type SavedDraft } from '../referee/series.js';
import { graspAt, placementAt, turnShip, type Draft, type Grasp } from './draft.js';
import type { PlacingInput } from './input.js';

/** Whose fleet is to be arranged, from what beginning, and the seed that deals it at random. */
export type PlacingStart = SavedDraft & {
  rules: Rules;
  player: PlayerId;
  seed: number;
  earlier?: readonly Board[];
};

/** A draft, with the boards that undo goes back through. */
export type PlacingContext = Draft & {
  readonly player: PlayerId;
  readonly seed: number;
  readonly deals: number;
  readonly earlier: readonly Board[];
  /** Why the last step was refused, until the next one. */
  readonly refusal: Refusal | null;
};

type Args = { context: PlacingContext; event: PlacingInput };

/** One player arranging a fleet, by any means: typing, clicking, dragging or a cursor. */
export const placingMachine = setup({
  types: {
    input: {} as PlacingStart,
    context: {} as PlacingContext,
    events: {} as PlacingInput,
    output: {} as Placement[],
  },
  guards: {
    shipIsThere: (step) => graspOf(step) !== undefined,
    anotherShipIsThere: (step) =>
      ![undefined, step.context.hand?.ship].includes(graspOf(step)?.ship),
    fits: (step) => attempt(step).ok,
    holdsPlacedShip: ({ context }) => turned(context) !== undefined,
    hasRoomToTurn: ({ context }) => turned(context)?.ok === true,
    fleetIsComplete: ({ context }) => Board.isReady(context.board),
  },
  actions: {
    pickUp: assign((step) => {
      const hand = graspOf(step);
      const cells = hand && step.context.board.fleet.ships[hand.ship].cells;
      const orientation = cells ? orientationOf(cells) : step.context.orientation;
      return { hand, orientation, latest: null, refusal: null };
    }),
    letGo: assign({ hand: null }),
    putDown: assign((step) => changed(step.context, attempt(step))),
    rotate: assign(({ context }) => ({
      orientation: crosswise(context.orientation),
      refusal: null,
    })),
    turnWhereItLies: assign(({ context }) => changed(context, known(turned(context)))),
    deal: assign(({ context }) => {
      const { board, seed, player, deals } = context;
      const kept = Board.isReady(board) ? emptyBoard(board.rules) : board;
      const dealt = Board.placeRandomly(kept, dealSeed(seed, player, deals));
      return { ...changed(context, dealt), deals: deals + 1 };
    }),
    clear: assign(({ context }) => changed(context, ok(emptyBoard(context.board.rules)))),
    undo: assign(({ context: { board, earlier } }) => ({
      // A resumed draft has no history, and gives up its ships one by one instead.
      board: earlier.at(-1) ?? boardOf(board.rules, Board.placements(board).slice(0, -1)),
      earlier: earlier.slice(0, -1),
      latest: null,
      refusal: null,
    })),
    askForTheRest: assign(({ context }) =>
      changed(context, boardWithFleet(context.board.rules, Board.placements(context.board))),
    ),
    forgetRefusal: assign({ refusal: null }),
  },
}).createMachine({
  id: 'placing',
  description: 'A fleet is arranged here, and goes to the referee only when it is ready.',
  context: ({ input: { rules, placements, player, seed, deals, earlier = [] } }) => ({
    board: boardOf(rules, placements),
    hand: null,
    orientation: 'horizontal',
    latest: null,
    player,
    seed,
    deals,
    earlier,
    refusal: null,
  }),
  output: ({ context }) => Board.placements(context.board),
  initial: 'arranging',
  states: {
    arranging: {
      description: 'A step taken here puts any ship in hand back where it lay.',
      initial: 'idle',
      on: {
        'PLACING.TAKE': { actions: 'pickUp', target: '.holding' },
        'PLACING.DRAG': { actions: 'pickUp', target: '.dragging' },
        'PLACING.ROTATE': { actions: 'rotate' },
        'PLACING.CANCEL': { actions: 'forgetRefusal', target: '.idle' },
        'PLACING.PLACE': { actions: 'putDown', target: '.idle' },
        'PLACING.RANDOM': {
          description: 'It completes the fleet, or deals a full one again.',
          actions: 'deal',
          target: '.idle',
        },
        'PLACING.CLEAR': { actions: 'clear', target: '.idle' },
        'PLACING.UNDO': { actions: 'undo', target: '.idle' },
        'PLACING.READY': [
          { guard: 'fleetIsComplete', target: 'ready' },
          { actions: 'askForTheRest' },
        ],
      },
      states: {
        idle: {
          description: 'The player holds no ship, and water that they choose takes the next one.',
          entry: 'letGo',
          on: {
            'PLACING.CHOOSE': [
              { guard: 'shipIsThere', actions: 'pickUp', target: 'holding' },
              { actions: 'putDown' },
            ],
          },
        },
        holding: {
          description:
            'The player holds a ship until they choose a cell where it fits, or another ship.',
          on: {
            'PLACING.CHOOSE': [
              { guard: 'anotherShipIsThere', actions: 'pickUp' },
              { guard: 'fits', actions: 'putDown', target: 'idle' },
              { actions: 'putDown' },
            ],
            'PLACING.ROTATE': [
              {
                description: 'A ship that has turned where it lies is down again.',
                guard: 'hasRoomToTurn',
                actions: 'turnWhereItLies',
                target: 'idle',
              },
              { guard: 'holdsPlacedShip', actions: 'turnWhereItLies' },
            ],
          },
        },
        dragging: {
          description:
            'A ship follows the pointer, and goes back if it is dropped where it cannot lie.',
          on: { 'PLACING.DROP': { actions: 'putDown', target: 'idle' } },
        },
      },
    },
    ready: {
      description: 'The player has confirmed the fleet, which is the output.',
      type: 'final',
    },
  },
});

function boardOf(rules: Rules, placements: readonly Placement[]): Board {
  return orThrow(placeAll(emptyBoard(rules), placements));
}

/** The board with the ship in hand turned, if that ship is on it. */
function turned({ board, hand }: PlacingContext): Result<Board> | undefined {
  const cells = hand && board.fleet.ships[hand.ship].cells;
  return hand && cells ? turnShip(board, hand, cells) : undefined;
}

function graspOf({ context, event }: Args): Grasp | undefined {
  assertEvent(event, ['PLACING.CHOOSE', 'PLACING.TAKE', 'PLACING.DRAG']);
  return 'grasp' in event ? event.grasp : graspAt(context, event.at);
}

/** The board with a ship put down as the event asks, or why it cannot go there. */
function attempt({ context, event }: Args): Result<Board> {
  assertEvent(event, ['PLACING.CHOOSE', 'PLACING.DROP', 'PLACING.PLACE']);
  const placement = 'placement' in event ? event.placement : placementAt(context, event.at);
  return placement
    ? moveShipTo(context.board, placement)
    : refuse('already-placed', 'Every ship is placed. Choose one to move it.');
}

function changed({ board, earlier }: PlacingContext, next: Result<Board>): Partial<PlacingContext> {
  if (!next.ok) return { refusal: next.error };
  const latest = next.value.fleet.ships.findLastIndex(
    ({ cells }, index) => cells && cells !== board.fleet.ships[index].cells,
  );
  const step = { board: next.value, earlier: [...earlier, board] };
  return { ...step, latest: latest < 0 ? null : latest, refusal: null };
}
