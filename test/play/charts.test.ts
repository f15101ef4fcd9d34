import { expect, test } from '@jest/globals';
import { Game } from '../../src/index.js';
import { chooseMove } from '../../src/opponent/choose.js';
import { eventOf } from '../../machines/move.js';
import { transitionId, readMatch } from '../../src/play/charts.js';
import { storyOf } from '../../src/play/story.js';
import { across, battle, fireAll } from '../support/moves.js';

const screenOf = (game) => ({
  view: game.view(),
  shots: game.shots,
  score: { p1: 0, p2: 0 },
  seats: {},
});

test.each(['alternate', 'againOnHit', 'salvo', 'volley'])(
  'under %s, the transition that is lit is the one that the match last took',
  (turn) => {
    for (let seed = 0; seed < 12; seed++) {
      let last;
      const inspect = ({ _transitions: [transition] = [] }) =>
        transition?.source.machine.id === 'match' && (last = transitionId(transition));
      const game = new Game({
        rules: { rows: 4, columns: 4, fleet: [3, 2, 1], turn },
        first: seed % 2 ? 'p1' : 'p2',
        inspect,
      });
      for (let step = 0; !game.winner; step++) {
        if (step === seed && seed < 4) game.resign('p2');
        else if (step < 2) game.placeRandomly(`p${step + 1}`, { seed: seed + step });
        else game.play(eventOf(game.turn, chooseMove(game.view(), { level: 'easy', seed })));
        expect(readMatch(screenOf(game)).taken).toEqual([last]);
      }
    }
  },
);

test('the story tells who did what, and what came of it', () => {
  const game = battle({ rules: { fleet: [2] }, names: { p1: 'Ada', p2: 'Bo' } }, [
    across('Destroyer', 'A1'),
  ]);
  expect(
    storyOf(screenOf(fireAll(game, 'A1 J1 A2'))).map(({ cause, text }) => `${cause} ${text}`),
  ).toEqual([
    'setup The match begins, with an actor for each ship.',
    "PLACE_FLEET Ada's fleet is accepted.",
    "PLACE_FLEET Bo's fleet is accepted.",
    'inProgress The battle begins, and Ada fires first.',
    'FIRE Ada fired at A1: hit.',
    "HIT The actor of Bo's ship at A1 counts it, and stays afloat.",
    'FIRE Bo fired at J1: miss.',
    'FIRE Ada fired at A2: Destroyer sunk.',
    "HIT The actor of Bo's Destroyer counts it, and is sunk.",
    'won Ada wins!',
  ]);
});

test('a volley is one event in the story, and each of its hits another', () => {
  const fleet = [across('Cruiser', 'A1'), across('Destroyer', 'C1')];
  const game = battle({ rules: { fleet: [3, 2], turn: 'volley' } }, fleet);
  game.fireVolley('p1', ['A1', 'J1']);
  game.fireVolley('p2', ['C1', 'C2']);
  const event = { cause: 'refused', text: 'No.', player: 'p2', shots: 2 };
  const story = storyOf(screenOf(game), [event]).slice(4);
  expect(story.map(({ cause }) => cause).join()).toBe(
    'FIRE_VOLLEY,HIT,refused,FIRE_VOLLEY,HIT,HIT',
  );
  expect(story[0].text).toBe('Player 1 fired a volley: A1 hit, J1 miss.');
});

test('in silence, a ship that sinks and one that does not have the same story', () => {
  const storyWith = (...cells) => {
    const fleet = ['Cruiser', 'Destroyer'].map((ship, index) => across(ship, cells[index]));
    return storyOf(
      screenOf(fireAll(battle({ rules: { fleet: [3, 2], sinking: 'silent' } }, fleet), 'A1 J1 A2')),
    );
  };
  expect(storyWith('A1', 'C1')).toEqual(storyWith('C1', 'A1'));
});
