import { afterShot, createContext, keepsTurn } from '../../machines/matchContext.js';
import { aim, boardWithFleet } from '../domain/board.js';
import { Fleet } from '../domain/fleet.js';
import { opponentOf } from '../domain/player.js';
import type { MatchRecord } from '../domain/series.js';

/**
 * Whether a record's match is over. It takes the match's own steps without running its chart, which
 * is ten times quicker, for passing over thousands of saves; only `Game.load` proves a record legal.
 */
export function isFinished({ rules, first, fleets, shots, resigned }: MatchRecord): boolean {
  const [p1, p2] = [boardWithFleet(rules, fleets.p1), boardWithFleet(rules, fleets.p2)];
  if (resigned || !p1.ok || !p2.ok) return resigned !== undefined;

  let context = { ...createContext({ rules }), boards: { p1: p1.value, p2: p2.value } };
  let player = first;
  for (const target of shots) {
    if (!aim(context.boards[opponentOf(player)], target).ok) return false;
    const next = { ...context, ...afterShot(context, { type: 'FIRE', player, target }) };
    if (!keepsTurn(context, next.lastShot?.outcome !== 'miss')) player = opponentOf(player);
    context = next;
  }
  return Object.values(context.boards).some(({ fleet }) => Fleet.isSunk(fleet));
}
