import { Game, Rules } from 'battleship-engine';
import { chooseFleet, chooseShot } from 'battleship-engine/opponent';

/**
 * Answers one message. Whatever must be remembered goes in and out as `saved`.
 * @param {string | undefined} saved
 * @param {string} message
 */
export function answer(saved, message) {
  const loaded = Game.load(saved || newGame().save());
  if (!loaded.ok) return { saved, reply: loaded.error.message };
  const game = loaded.value;

  const before = game.shots.length;
  const fired = game.fire('p1', message);
  if (!fired.ok) return { saved, reply: fired.error.message };
  while (game.turn === 'p2') game.fire('p2', chooseShot(game.view('p2')));

  const { players } = game.view();
  const lines = game.shots
    .slice(before)
    .map(
      ({ by, at, outcome }) =>
        `${players[by].name}: ${Rules.formatCell(game.rules, at)} ${outcome}`,
    );
  if (game.winner) lines.push(`${players[game.winner].name} won.`);
  return { saved: game.winner ? undefined : game.save(), reply: lines.join('\n') };
}

function newGame() {
  const game = new Game({ names: { p1: 'You', p2: 'Bot' } });
  game.placeRandomly('p1');
  game.placeFleet('p2', chooseFleet(game.rules));
  return game;
}
