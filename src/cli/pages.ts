import { opponentOf, PLAYERS } from '../domain/player.js';
import type { Fault } from '../referee/forfeit.js';
import { isWithdrawn, type Report } from '../referee/report.js';
import type { Screen } from '../table/screen.js';
import {
  counted,
  describeEnd,
  describeNews,
  describeRules,
  describeScore,
  describeShot,
  evidenceOf,
  latestShots,
  tally,
} from '../table/words.js';
import { drawBoards, drawDraft, type Pointer } from './boards.js';
import { flow, heightOf, plainCanvas, wrap, type Canvas } from './text.js';

type Told = Pick<Report, 'view' | 'shots' | 'forfeit' | 'fault'>;

/** In fewer rows than this, the title goes and sentences share lines. */
const ROOMY = 18;

/** Draws all of a screen but its question. The news is drawn first, and the grids get what is left. */
export function drawScreen(screen: Screen, canvas: Canvas, pointer: Pointer = {}): string[] {
  const { view, player } = screen;
  const isTranscript = canvas.rows === Infinity;
  const say = (...sentences: string[]): string[] =>
    (canvas.rows < ROOMY ? flow(sentences, canvas.columns, '   ') : sentences).flatMap((text) =>
      wrap(text, canvas.columns),
    );
  const rules = `${canvas.paint('bold', 'BATTLESHIP')}  ${describeRules(view.rules)}`;
  const title = canvas.rows < ROOMY ? [] : [...say(rules), ''];
  const between = (draw: (room: Canvas) => string[], news: string[] = []): string[] => [
    ...title,
    ...draw({ ...canvas, rows: canvas.rows - heightOf([...title, ...news], canvas) }),
    ...news,
  ];

  switch (screen.kind) {
    case 'placing':
      return between((room) => drawDraft(screen, room, pointer));
    case 'handOver':
      return [...title, ...say(`Pass the keyboard to ${view.players[player].name}.`), ''];
    case 'curtain':
      return [...title, ...say(`${view.players[opponentOf(player)].name}, look away.`), ''];
    default: {
      if (isWithdrawn(screen)) return [...title, ...say(...describeEnd(screen)), ''];
      const shots = isTranscript
        ? latestShots(screen).map((shot) => describeShot(view, shot))
        : describeNews(screen).map(({ text }) => text);
      const score = !isTranscript && describeScore(screen);
      const end =
        screen.kind === 'result' ? [...verdict(screen, canvas), ...(score ? [score] : [])] : [];
      const news = say(...shots, ...end);
      return between((room) => drawBoards(screen, room, pointer), news);
    }
  }
}

/** A match told shot by shot, then its boards, as a spectator would see them. */
export function drawReplay(match: Told): string[] {
  const { view, shots } = match;
  const canvas = plainCanvas();
  const digits = String(shots.length).length;
  const target = view.turn && opponentOf(view.turn);
  return [
    `${view.players.p1.name} against ${view.players.p2.name}: ${describeRules(view.rules)}`,
    '',
    ...shots.map(
      (shot, index) => `${String(index + 1).padStart(digits)}. ${describeShot(view, shot)}`,
    ),
    '',
    ...drawBoards({ view, shots, player: 'p1', target }, canvas),
    ...(view.winner ? verdict(match, canvas) : ['The match is not finished.']),
    ...(match.fault ? ['', 'Why it was forfeited:', ...drawFault(match.fault)] : []),
  ];
}

/** The cause of a bot's forfeit and what the bot wrote, indented to go under a heading. */
export function drawFault(fault: Fault | undefined): string[] {
  if (!fault) return [];
  const parts = evidenceOf(fault).flatMap(({ label, text }) => [
    label,
    ...text.split('\n').map((line) => `  ${line}`),
  ]);
  return [fault.cause, ...parts].map((line) => `  ${line}`);
}

/** The winner and how each player shot. */
function verdict(match: Told, { paint }: Canvas): string[] {
  const { view, shots } = match;
  const scores = PLAYERS.map((id) => {
    const score = tally(shots, id);
    const counts = `${counted(score.shots, 'shot')}, ${counted(score.hits, 'hit')}`;
    return `${view.players[id].name}: ${counts}, ${score.accuracy}% accuracy.`;
  });
  return [paint(['bold', 'green'], describeEnd(match).join(' ')), ...scores];
}
