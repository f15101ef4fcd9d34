import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Board, Game, Rules } from '../../src/index.js';
import { allCells, boardOf, expectAgreement, play, valueOf, verdictOf } from '../support/moves.js';
import { Referee } from '../support/referee.js';

const SETTINGS = { seed: 1967, numRuns: 150 };

const anyPlayer = fc.constantFrom('p1', 'p2');
const anyRules = fc
  .record({
    rows: fc.integer({ min: 1, max: 5 }),
    columns: fc.integer({ min: 1, max: 6 }),
    fleet: fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }),
    touching: fc.constantFrom('allowed', 'corners', 'never'),
    turn: fc.constantFrom('alternate', 'againOnHit', 'salvo'),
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
    ),
    { maxLength: 30, size: 'max' },
  );
  const fleet = (player) =>
    fc.nat().map((seed) => [{ type: 'PLACE_FLEET', player, placements: layoutOf(rules, seed) }]);
  const shots = ['p1', 'p2'].flatMap((player) =>
    allCells(rules).map((target) => ({ type: 'FIRE', player, target })),
  );
  const volley = fc.shuffledSubarray(shots, { minLength: shots.length });
  const parts = fc.tuple(noise, fleet('p1'), fleet('p2'), volley, noise, volley, volley, volley);
  const resignation = fc.option(fc.tuple(fc.nat(120), event('RESIGN', {})), { freq: 2 });
  return fc.record({
    rules: fc.constant(rules),
    first: anyPlayer,
    moves: fc
      .tuple(parts, resignation)
      .map(([all, early]) => (early ? all.flat().toSpliced(early[0], 0, early[1]) : all.flat())),
  });
});

test('any moves under any rules agree with the referee, and a refusal changes nothing', () => {
  const seen = new Set();
  const property = fc.property(anyMatch, ({ rules, first, moves }) => {
    const game = new Game({ rules, first });
    const referee = new Referee(rules, first);
    let heard = 0;
    game.subscribe(() => heard++);

    for (const move of moves) {
      const before = { snapshot: game.snapshot, shots: game.shots, phase: game.phase, heard };
      const result = play(game, move);
      expect(verdictOf(result)).toBe(referee.play(move));
      expect(heard).toBe(before.heard + Number(result.ok));
      if (result.ok) expectAgreement(game, referee);
      else expect(game.snapshot === before.snapshot && game.shots === before.shots).toBe(true);
      seen.add(verdictOf(result)).add(game.winner);
      if (result.ok && move.type === 'RESIGN') seen.add(`resigned-in-${before.phase}`);
    }
  });
  fc.assert(property, SETTINGS);

  const expected = `p1 p2 miss hit sunk wrong-phase not-your-turn unknown-player out-of-bounds
    already-fired unknown-ship already-placed not-placed not-straight wrong-length overlap touching
    incomplete-fleet resigned-in-setup resigned-in-inProgress`;
  expect([...seen]).toEqual(expect.arrayContaining(expected.split(/\s+/)));
});

test('a match saves and loads unchanged in every phase', () => {
  const phases = new Set();
  const property = fc.property(anyMatch, ({ rules, first, moves }) => {
    const game = new Game({ rules, first });
    for (const move of moves) {
      if (!play(game, move).ok) continue;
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
  const hitsCompared = { named: 0, unnamed: 0 };
  const seeds = fc.tuple(fc.nat(), fc.nat(), fc.nat());
  const property = fc.property(anyMatch, seeds, ({ rules, first, moves }, [own, ...hidden]) => {
    const twins = hidden.map((seed) => {
      const game = new Game({ rules, first });
      const referee = new Referee(rules, first);
      const heard = [];
      game.subscribe((event) => heard.push(event));
      return { game, referee, heard, placements: layoutOf(rules, seed) };
    });
    const shots = moves.filter(({ type }) => type === 'FIRE');
    const scripts = twins.map(({ placements }) => [
      { type: 'PLACE_FLEET', player: 'p2', placements },
      { type: 'PLACE_FLEET', player: 'p1', placements: layoutOf(rules, own) },
      ...shots,
    ]);

    for (const step of scripts[0].keys()) {
      // The referee says when a shot would tell the twins apart; those shots are left out.
      const verdicts = twins.map(({ referee }, twin) => referee.preview(scripts[twin][step]));
      const { player, target } = scripts[0][step];
      const struck = twins.map(({ referee }) => target && referee.shipAt('p2', target));
      const sinksAnother =
        player === 'p1' && JSON.stringify(struck[0]) !== JSON.stringify(struck[1]);
      const isNamedApart =
        rules.hits &&
        verdicts[0] === 'hit' &&
        player === 'p1' &&
        struck[0]?.name !== struck[1]?.name;
      if (verdicts[0] !== verdicts[1] || (verdicts[0] === 'sunk' && sinksAnother) || isNamedApart)
        continue;

      const [one, other] = twins.map(({ game, referee, heard }, twin) => {
        const check = game.checkFire(player, target);
        const result = play(game, scripts[twin][step]);
        referee.play(scripts[twin][step]);
        const views = game.phase === 'won' ? [] : [game.view('p1'), game.view()];
        return JSON.stringify([check, result, views, game.targets(), game.shots, heard]);
      });
      expect(one).toBe(other);
      if (verdicts[0] === 'hit' && sinksAnother) hitsCompared[rules.hits ?? 'unnamed']++;
    }
  });
  fc.assert(property, { ...SETTINGS, numRuns: 150 });
  expect(Math.min(hitsCompared.named, hitsCompared.unnamed)).toBeGreaterThan(5);
});
