import { expect, test } from '@jest/globals';
import { presets } from '../../src/index.js';
import { featsOf, resultsAgainst } from '../../src/session/achievements.js';
import { storedEntry } from '../../src/storage/entry.js';
import { openEntry } from '../../src/storage/entryText.js';
import { across, battle, fireAll, valueOf } from '../support/moves.js';

const SHOTS = {
  quick: 'A1 J1 A2 J2 A3',
  slow: 'B1 J1 A1 J2 A2 J3 A3',
  lost: 'J1 A1 J2 A2 J3 A3',
  unfinished: 'A1',
};

/** Duels against the computer, played in this order, as the store would list them. */
const kept = (...matches) =>
  matches
    .map((text, time) => {
      const [how, computer = 'easy', rows = 10] = text.split(' ');
      const rules = { ...presets.duel, rows: Number(rows) };
      const game = fireAll(battle({ rules }, [across('Cruiser', 'A1')]), SHOTS[how]);
      const record = {
        ...JSON.parse(game.save()),
        meta: { computer, series: String(time).repeat(32) },
      };
      return storedEntry(valueOf(openEntry(JSON.stringify(record))), time);
    })
    .reverse();

test('wins and losses count only finished matches at that level, under those rules', () => {
  const matches = kept('quick', 'lost', 'slow', 'quick hard', 'lost easy 11', 'unfinished');
  expect(resultsAgainst(matches, { fleet: [3], notation: 'cyrillic' }, 'easy')).toEqual({
    wins: 2,
    losses: 1,
  });
});

test.each([
  [['quick'], { isFewestShots: false, streak: 1 }],
  [['slow', 'quick'], { isFewestShots: true, streak: 2 }],
  [['quick', 'lost', 'slow', 'quick'], { isFewestShots: false, streak: 2 }],
  [['slow', 'quick easy 11', 'lost hard', 'quick'], { isFewestShots: true, streak: 2 }],
  [['slow', 'lost'], undefined],
])('after %j the last match has the feats %j, whatever is played later', (played, feats) => {
  const matches = kept(...played, 'quick');
  expect(featsOf(matches, matches[1].id)).toEqual(feats);
});
