// Compiled against the built package, and against the installed one. It is never run.
import {
  Board,
  Coordinate,
  Game,
  matchMachine,
  presets,
  Rules,
  viewOf,
  type MatchSnapshot,
  type PlayerId,
  type Result,
  type Shot,
  type View,
} from 'battleship-engine';
import {
  chooseFleet,
  chooseShot,
  chooseVolley,
  oddsOf,
  reviewOf,
  sampleFleets,
  type ChoiceOptions,
  type Review,
} from 'battleship-engine/opponent';
import { describeTurn, marksOf, openTable, type Screen } from 'battleship-engine/table';
import { createActor, setup, type InspectionEvent } from 'xstate';

const game = new Game({ rules: { fleet: [4, 3], turn: 'salvo', hits: 'named' } });
const fired = game.fire('p1', chooseShot(game.view('p1'), { level: 'expert' }));
export const shot: Shot | undefined = fired.ok ? fired.value : undefined;
export const outcome: string | undefined = fired.value?.outcome ?? fired.error?.code;
export const volley: Result<Shot[]> = game.fireVolley('p1', chooseVolley(game.view('p1')));
export const placed: Result<void> = game.placeFleet('p2', chooseFleet('box', { seed: 1 }));
export const odds: number[][] = oddsOf(game.view('p1'), { seed: 1 });
export const review: Review = reviewOf(game, 'p1');
export const fleets = sampleFleets(game.view('p1'), { count: 3 }).map((fleet) =>
  game.placeFleet('p2', fleet),
);
export const created: Result<Game> = Game.create();
export const cells: string[] = game.targets().map(Coordinate.format);

// Rules and views written out in full need none of the optional fields.
export const rules: Rules = {
  rows: 1,
  columns: 2,
  fleet: [],
  touching: 'never',
  turn: 'alternate',
};
export const view: View = { ...game.view(), shotsLeft: undefined };

// A user's own declarations must be able to name whatever the engine gives them.
export const parts = [
  game.phase,
  game.view().players.p1,
  game.rules.fleet[0],
  game.rules.notation,
  game.rules.hits,
  game.rules.sinking,
  chooseShot.bind(null),
  game.snapshot,
  matchMachine.provide({}),
] as const;

const match = createActor(matchMachine);
const snapshot: MatchSnapshot = createActor(matchMachine, { input: { first: 'p2' } }).getSnapshot();
export const seen: View = viewOf(snapshot, 'p1', { p1: 'Ada' });
export const winner: PlayerId | undefined = snapshot.output?.winner;
setup({ actors: { match: matchMachine } }).createMachine({
  invoke: {
    src: 'match',
    input: { rules: 'salvo' },
    onDone: { actions: ({ event }) => event.output.winner satisfies PlayerId },
  },
});

export const strength: ChoiceOptions = { level: 'easy', seed: 1 };
export const table = await openTable(
  { computer: 'hard' },
  { inspect: (event: InspectionEvent) => event.rootId },
);
export const screen: Screen = table.getSnapshot();
export const drawn = [
  describeTurn(screen),
  marksOf(screen.view.rules, screen.view.players.p1),
  screen.seats,
  screen.presence,
] as const;
export const held = screen.kind === 'placing' && screen.draft.hand;

// @ts-expect-error: a table takes only its own inputs
table.send({ type: 'REPORT' });
// @ts-expect-error: there are two players
game.resign('p3');
// @ts-expect-error: a result may have no value
export const unchecked = fired.value.outcome;
// @ts-expect-error: there is no such notation
Rules.create({ notation: 'greek' });
// @ts-expect-error: a shot needs a target
match.send({ type: 'FIRE', player: 'p1' });
// @ts-expect-error: there is no such preset
createActor(matchMachine, { input: { rules: 'chess' } });
// @ts-expect-error: there is no such state
snapshot.matches('lost');
// @ts-expect-error: a board's own fields are private
export const occupants = Board.create(presets.duel).occupants;
