import { createRequire } from 'node:module';
import { Board, Fleet, Game } from '../dist/src/index.js';

// Each contender plays one match from its set-up and returns the winner, which the caller checks.

// boardgame.io reads this as it loads, and otherwise checks every state for serialisability.
process.env.NODE_ENV = 'production';
const require = createRequire(import.meta.url);
const { Client } = require('boardgame.io/client');
const { INVALID_MOVE } = require('boardgame.io/core');

export function setUpGame({ rules, fleets }) {
  const game = new Game({ rules });
  game.placeFleet('p1', fleets.p1);
  game.placeFleet('p2', fleets.p2);
  return game;
}

export function throughGame(match) {
  const game = setUpGame(match);
  for (const { by, at } of match.shots) game.fire(by, at);
  return game.winner;
}

export function throughBoard({ rules, fleets, shots }) {
  const setUp = (fleet) =>
    fleet.reduce((board, placement) => Board.place(board, placement).value, Board.create(rules));
  let first = setUp(fleets.p1);
  let second = setUp(fleets.p2);
  for (const { by, at } of shots) {
    if (by === 'p1') second = Board.fire(second, at).value.board;
    else first = Board.fire(first, at).value.board;
  }
  if (Fleet.isSunk(second.fleet)) return 'p1';
  return Fleet.isSunk(first.fleet) ? 'p2' : null;
}

const emptySide = () => ({ ships: Array(100).fill(-1), fired: Array(100).fill(false), left: [] });

function placeFleet({ G, ctx }, placements, lengths) {
  const side = G.sides[ctx.currentPlayer];
  for (const [ship, { from, orientation }] of placements.entries()) {
    for (let step = 0; step < lengths[ship]; step++) {
      const row = from.row + (orientation === 'vertical' ? step : 0);
      const column = from.column + (orientation === 'vertical' ? 0 : step);
      if (column > 9 || side.ships[row * 10 + column] !== -1) return INVALID_MOVE;
      side.ships[row * 10 + column] = ship;
    }
  }
  side.left = [...lengths];
}

function fire({ G, ctx }, at) {
  const side = G.sides[1 - ctx.currentPlayer];
  const cell = at.row * 10 + at.column;
  if (side.fired[cell] !== false) return INVALID_MOVE;
  side.fired[cell] = true;
  const ship = side.ships[cell];
  const outcome = ship < 0 ? 'miss' : --side.left[ship] > 0 ? 'hit' : 'sunk';
  G.lastShot = { by: ctx.currentPlayer, at, outcome };
}

// It does what `Game` does in this benchmark, and no more: it keeps phase and turn, checks each
// move and reports each outcome. Neither side builds a player's view.
export const battleship = {
  setup: () => ({ sides: [emptySide(), emptySide()], lastShot: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  phases: {
    setup: {
      start: true,
      moves: { placeFleet },
      endIf: ({ G }) => G.sides.every(({ left }) => left.length > 0),
      next: 'battle',
    },
    battle: { moves: { fire } },
  },
  endIf({ G }) {
    const loser = G.sides.findIndex(({ left }) => left.length > 0 && left.every((n) => n === 0));
    return loser < 0 ? undefined : { winner: loser === 0 ? 'p2' : 'p1' };
  },
};

export function throughBoardgameIo({ rules, fleets, shots }) {
  const client = Client({ game: battleship, numPlayers: 2, debug: false });
  const lengths = rules.fleet.map((ship) => ship.length);
  client.start();
  client.moves.placeFleet(fleets.p1, lengths);
  client.moves.placeFleet(fleets.p2, lengths);
  for (const { at } of shots) client.moves.fire(at);
  const { winner } = client.getState().ctx.gameover;
  client.stop();
  return winner;
}
