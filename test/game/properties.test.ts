import assert from 'node:assert/strict';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Board, Game, Rules } from '../../src/index.js';
import { allCells, boardOf, expectAgreement, play, valueOf, verdictOf } from '../support/moves.js';
import { Rulebook } from '../support/rulebook.js';

const SETTINGS = { seed: 1967, numRuns: 150 };

const anyPlayer = fc.constantFrom('p1', 'p2');
const anyRules = fc
  .record({
    rows: fc.integer({ min: 1, max: 5 }),
    columns: fc.integer({ min: 1, max: 6 }),
    fleet: fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }),
    touching: fc.constantFrom('allowed', 'corners', 'never'),
    turn: fc.constantFrom('alternate', 'againOnHit', 'salvo', 'volley'),
    sinking: fc.constantFrom('announced', 'silent'),
    hits: fc.constantFrom('unnamed', 'named'),
    notation: fc.constantFrom('rowLetters', 'columnLetters', 'cyrillic'),
  })
  .map((input) => Rules.create(input))
  .filter((rules) => rules.ok)
  .map(valueOf);

const layoutOf = (rules, seed) =>
  Board.placements(valueOf(Board.placeRandomly(boardOf(rules), seed))).map((placement) => ({
    ...placement,
    from: valueOf(Rules.parseCell(rules, placement.from)),
  }));

/** Random moves, most of them illegal, around enough legal ones to finish a match. */
const anyMatch = anyRules.chain((rules) => {
  const cell = fc.record({
    row: fc.integer({ min: -1, max: rules.rows }),
    column: fc.integer({ min: -1, max: rules.columns }),
  });
  const ship = fc.constantFrom(...rules.fleet.map(({ name }) => name), 'Raft');
  const placement = fc.oneof(
    fc.record({ ship, from: cell, orientation: fc.constantFrom('horizontal', 'vertical') }),
    fc.record({ ship, from: cell, to: cell }),
  );
  const player = fc.constantFrom('p1', 'p2', 'p1', 'p2', 'p3');
  const event = (type, fields) => fc.record({ type: fc.constant(type), player, ...fields });
  const noise = fc.array(
    fc.oneof(
      { weight: 6, arbitrary: event('PLACE', { placement }) },
      event('PLACE_FLEET', { placements: fc.array(placement, { maxLength: 3 }) }),
      event('REMOVE', { ship }),
      event('FIRE', { target: cell }),
      event('FIRE_VOLLEY', { targets: fc.array(cell, { maxLength: 4 }) }),
    ),
    { maxLength: 30, size: 'max' },
  );
  const fleet = (player) =>
    fc.nat().map((seed) => [{ type: 'PLACE_FLEET', player, placements: layoutOf(rules, seed) }]);
  const shots = ['p1', 'p2'].flatMap((player) =>
    allCells(rules).map((target) => ({ type: 'FIRE', player, target })),
  );
  const round = fc.shuffledSubarray(shots, { minLength: shots.length });
  const parts = fc.tuple(noise, fleet('p1'), fleet('p2'), round, noise, round, round, round);
  const resignation = fc.option(fc.tuple(fc.nat(120), event('RESIGN', {})), { freq: 2 });
  return fc.record({
    rules: fc.constant(rules),
    first: anyPlayer,
    moves: fc
      .tuple(parts, resignation)
      .map(([all, early]) => (early ? all.flat().toSpliced(early[0], 0, early[1]) : all.flat())),
  });
});

/** Under the volley rule, most single shots are made up to a volley with the first cells still open. */
function madeUp(game, move) {
  if (move.type !== 'FIRE' || game.rules.turn !== 'volley' || move.target.column === 4) return move;
  const others = game
    .targets()
    .filter(({ row, column }) => row !== move.target.row || column !== move.target.column);
  const targets = [move.target, ...others].slice(0, game.view().shotsLeft ?? 1);
  return { type: 'FIRE_VOLLEY', player: move.player, targets };
}

test('any moves under any rules agree with the rulebook, and a refusal changes nothing', () => {
  const seen = new Set();
  const property = fc.property(anyMatch, ({ rules, first, moves }) => {
    const game = new Game({ rules, first });
    const rulebook = new Rulebook(rules, first);
    let heard = 0;
    game.subscribe(() => heard++);

    for (const given of moves) {
      const move = madeUp(game, given);
      const before = { snapshot: game.snapshot, shots: game.shots, phase: game.phase, heard };
      const result = play(game, move);
      assert.equal(verdictOf(result), rulebook.play(move));
      assert.equal(heard, before.heard + (result.ok ? [result.value].flat().length : 0));
      if (result.ok) expectAgreement(game, rulebook);
      else assert.ok(game.snapshot === before.snapshot && game.shots === before.shots);
      seen.add(verdictOf(result)).add(game.winner);
      if (result.ok && move.type === 'RESIGN') seen.add(`resigned-in-${before.phase}`);
    }
  });
  fc.assert(property, { ...SETTINGS, numRuns: 300 });

  const expected = `p1 p2 miss hit sunk wrong-phase not-your-turn unknown-player out-of-bounds
    already-fired unknown-ship already-placed not-placed not-straight wrong-length overlap touching
    incomplete-fleet wrong-count hit,sunk sunk,miss resigned-in-setup resigned-in-inProgress`;
  expect(expected.split(/\s+/).filter((verdict) => !seen.has(verdict))).toEqual([]);
});

test('a match saves and loads unchanged in every phase', () => {
  const phases = new Set();
  const property = fc.property(anyMatch, ({ rules, first, moves }) => {
    const game = new Game({ rules, first });
    for (const move of moves) {
      if (!play(game, madeUp(game, move)).ok) continue;
      const loaded = valueOf(Game.load(game.save()));
      expect(loaded.save()).toBe(game.save());
      expect(JSON.stringify(loaded.snapshot.context)).toBe(JSON.stringify(game.snapshot.context));
      expect(loaded.snapshot.value).toEqual(game.snapshot.value);
      phases.add(game.phase);
    }
  });
  fc.assert(property, { ...SETTINGS, numRuns: 50 });
  expect(phases).toEqual(new Set(['setup', 'inProgress', 'won']));
});

test('matches that differ only in undiscovered ships look the same to a viewer', () => {
  const compared = { named: 0, unnamed: 0, 'a silent sinking': 0, 'a refused volley': 0 };
  const seeds = fc.tuple(fc.nat(), fc.nat(), fc.nat());
  const property = fc.property(anyMatch, seeds, ({ rules, first, moves }, [own, ...hidden]) => {
    const twins = hidden.map((seed) => {
      const twin = {
        game: new Game({ rules, first }),
        rulebook: new Rulebook(rules, first),
        heard: [],
      };
      twin.game.subscribe((event) => twin.heard.push(event));
      for (const [player, placements] of [
        ['p2', layoutOf(rules, seed)],
        ['p1', layoutOf(rules, own)],
      ]) {
        twin.game.placeFleet(player, placements);
        twin.rulebook.placeFleet(player, placements);
      }
      return twin;
    });

    for (const given of moves.filter(({ type }) => type.startsWith('FIRE'))) {
      const move = madeUp(twins[0].game, given);
      // The rulebook says when the rules themselves tell the twins apart; those moves are left out.
      const told = twins.map(({ rulebook }) => {
        const next = rulebook.copy();
        next.play(move);
        const afloat = ['salvo', 'volley'].includes(rules.turn) && next.afloat('p2');
        const sunk = rules.sinking
          ? []
          : next.ships.p2.filter(({ name, cells }) => next.hits('p2', name) === cells.length);
        return JSON.stringify([next.shots, next.winner, afloat, sunk]);
      });
      if (told[0] !== told[1]) continue;

      const [one, other] = twins.map(({ game, rulebook, heard }) => {
        const check = game.checkFire(move.player, move.target);
        const result = play(game, move);
        rulebook.play(move);
        const views = game.phase === 'won' ? [] : [game.view('p1'), game.view()];
        return {
          check,
          result,
          views,
          rest: [game.snapshot.value, game.targets(), game.shots, heard.splice(0)],
        };
      });
      assert.equal(JSON.stringify(one), JSON.stringify(other));

      const [a, b] = twins.map(({ rulebook }) => ({
        struck: JSON.stringify(
          (move.targets ?? [move.target]).map((at) => rulebook.shipAt('p2', at)),
        ),
        afloat: rulebook.afloat('p2'),
      }));
      if (move.player !== 'p1' || a.struck === b.struck) continue;
      if (one.result.ok)
        compared[a.afloat === b.afloat ? (rules.hits ?? 'unnamed') : 'a silent sinking']++;
      else if (move.targets && twins[0].game.turn === 'p1') compared['a refused volley']++;
    }
  });
  fc.assert(property, { ...SETTINGS, numRuns: 400 });
  expect(Object.keys(compared).filter((kind) => compared[kind] <= 5)).toEqual([]);
});
