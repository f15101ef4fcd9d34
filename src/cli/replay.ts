import { describeRules, describeShot } from '../hotSeat/commentary.js';
import type { Screen } from '../hotSeat/screen.js';
import { drawBoards } from './boards.js';
import { plainCanvas } from './canvas.js';
import { verdict } from './pages.js';

/** A match told shot by shot, then its boards; an unfinished match keeps its secrets. */
export function drawReplay(screen: Screen): string[] {
  const { view, shots } = screen;
  const canvas = plainCanvas();
  const digits = String(shots.length).length;
  return [
    `${view.players.p1.name} against ${view.players.p2.name}: ${describeRules(view.rules)}`,
    '',
    ...shots.map(
      (shot, index) => `${String(index + 1).padStart(digits)}. ${describeShot(view, shot)}`,
    ),
    '',
    ...drawBoards(screen, canvas),
    ...(screen.kind === 'result' ? verdict(screen, canvas) : ['The match is not finished.']),
  ];
}
