import { opponentOf, PLAYERS } from '../domain/player.js';
import { counted, describeRules, describeShot, latestShots, tally } from '../hotSeat/commentary.js';
import type { Screen } from '../hotSeat/screen.js';
import { drawBoards, drawDraft, type Gaze } from './boards.js';
import type { Canvas } from './canvas.js';
import { wrap } from './text.js';

const NEWS_LINES = 3;

/** Draws all of a screen but its question. */
export function drawScreen(screen: Screen, canvas: Canvas, gaze: Gaze = {}): string[] {
  const { view, player } = screen;
  const { name } = view.players[player];
  const say = (...sentences: string[]): string[] =>
    sentences.flatMap((text) => wrap(text, canvas.columns));
  const title = say(`${canvas.paint('bold', 'BATTLESHIP')}  ${describeRules(view.rules)}`);
  const news = say(
    ...latestShots(screen)
      .slice(canvas.rows === Infinity ? 0 : -NEWS_LINES)
      .map((shot) => describeShot(view, shot)),
  );

  switch (screen.kind) {
    case 'placing':
      return [...title, '', ...drawDraft(screen, canvas, gaze)];
    case 'handOver':
      return [...title, '', ...say(`Pass the keyboard to ${name}.`), ''];
    case 'curtain':
      return [...title, '', ...say(`${view.players[opponentOf(player)].name}, look away.`), ''];
    case 'result':
      return [
        ...title,
        '',
        ...drawBoards(screen, canvas, gaze),
        ...news,
        ...say(...verdict(screen, canvas)),
      ];
    default:
      return [...title, '', ...drawBoards(screen, canvas, gaze), ...news];
  }
}

/** The winner and how each player shot. */
export function verdict({ view, shots, player }: Screen, { paint }: Canvas): string[] {
  const scores = PLAYERS.map((id) => {
    const score = tally(shots, id);
    const counts = `${counted(score.shots, 'shot')}, ${counted(score.hits, 'hit')}`;
    return `${view.players[id].name}: ${counts}, ${score.accuracy}% accuracy.`;
  });
  return [paint(['bold', 'green'], `${view.players[player].name} wins!`), ...scores];
}
