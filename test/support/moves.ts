import { expect } from '@jest/globals';
import { Board, Game, Rules } from '../../src/index.js';

export const across = (ship, from) => ({ ship, from, orientation: 'horizontal' });
export const down = (ship, from) => ({ ship, from, orientation: 'vertical' });

/** The classic fleet along rows A, C, E, G and I, from column 1. */
export const FLEET = ['Carrier', 'Battleship', 'Cruiser', 'Submarine', 'Destroyer'].map(
  (ship, index) => across(ship, `${'ACEGI'[index]}1`),
);

export function valueOf(result) {
  if (!result.ok) throw new Error(result.error.message);
  return result.value;
}

/** An older record as it is saved again: only its format's number changes. */
export const savedAgain = (text) => text.replace(/"format": \d/, '"format": 3');

/** A result in one word: its error code, its shots' outcomes, or `ok`. */
export const verdictOf = (result) =>
  result.ok
    ? [result.value]
        .flat()
        .map((shot) => shot?.outcome ?? 'ok')
        .join()
    : result.error.code;

export function boardOf(rules, ...placements) {
  const empty = Board.create(valueOf(Rules.create(rules)));
  return placements.reduce((board, placement) => valueOf(Board.place(board, placement)), empty);
}

/** A game in which both players have placed the same fleet. */
export function battle(options = {}, fleet = FLEET) {
  const game = new Game(options);
  valueOf(game.placeFleet('p1', fleet));
  valueOf(game.placeFleet('p2', fleet));
  return game;
}

/** A battle with one Cruiser each, on A1 to A3. */
export const duel = (options = {}) =>
  battle({ rules: 'duel', ...options }, [across('Cruiser', 'A1')]);

/** Fires at each cell for whoever has the turn. */
export function fireAll(game, cells) {
  for (const cell of cells.split(' ')) valueOf(game.fire(game.turn, cell));
  return game;
}

export const allCells = ({ rows, columns }) =>
  Array.from({ length: rows * columns }, (_, cell) => ({
    row: Math.floor(cell / columns),
    column: cell % columns,
  }));

/** Makes a move, given as an event of the match machine, through `Game`. */
export function play(game, { type, player, placement, placements, ship, target, targets }) {
  if (type === 'PLACE') return game.place(player, placement);
  if (type === 'PLACE_FLEET') return game.placeFleet(player, placements);
  if (type === 'FIRE_VOLLEY') return game.fireVolley(player, targets);
  if (type === 'RESIGN') return game.resign(player);
  return type === 'REMOVE' ? game.remove(player, ship) : game.fire(player, target);
}

/** Checks everything that a game shows, and its ship actors, against the rulebook. */
export function expectAgreement(game, rulebook) {
  const { boards } = game.snapshot.context;
  const players = ['p1', 'p2'];
  const { phase, turn, winner, shots } = game;
  const { shotsLeft, resigned } = game.view();
  const actual = {
    standing: [phase, turn, winner, shots, shotsLeft, resigned],
    sides: [...players, undefined].flatMap((viewer) =>
      Object.values(game.view(viewer).players).map(({ ready, cells, ships }) => ({
        ready,
        cells,
        ships,
      })),
    ),
    ships: players.flatMap((owner) =>
      boards[owner].fleet.ships.map(({ hits }, index) => {
        const actor = game.snapshot.children[`${owner}-ship-${index}`].getSnapshot();
        return [hits, actor.context.hits, actor.value];
      }),
    ),
    afloat: players.map((owner) => boards[owner].fleet.afloat),
  };
  const expected = {
    standing: [
      rulebook.phase,
      rulebook.turn,
      rulebook.winner,
      rulebook.shots,
      rulebook.shotsLeft,
      rulebook.resigned,
    ],
    sides: [...players, undefined].flatMap((viewer) =>
      players.map((owner) => rulebook.side(owner, viewer)),
    ),
    ships: players.flatMap((owner) =>
      rulebook.side(owner, owner).ships.map(({ name, status }) => {
        const hits = rulebook.hits(owner, name);
        return [hits, hits, status];
      }),
    ),
    afloat: players.map((owner) => rulebook.afloat(owner)),
  };
  // Comparing text first is far quicker over tens of thousands of steps.
  if (JSON.stringify(actual) !== JSON.stringify(expected)) expect(actual).toEqual(expected);
}

const revoked = Proxy.revocable({}, {});
revoked.revoke();
const explode = () => {
  throw new Error('unreadable');
};

/** Values of every JavaScript type, none of them a player, a cell, a ship or a placement. */
export const JUNK = [
  ...[null, true, 0, NaN, 7n, Symbol('junk'), '', ' ', '__proto__', 'x'.repeat(1_000_000)],
  ...[[], [[]], new Date(0), new Map(), explode, Object.create(null), { toString: explode }],
  ...[revoked.proxy, new Proxy({}, { get: explode, ownKeys: explode }), new Array(2 ** 31)],
];
