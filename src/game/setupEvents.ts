import type { MatchContext, SetupEvent } from '../../machines/matchContext.js';
import { Board } from '../domain/board.js';
import { hasFields, quote, readSafely } from '../domain/input.js';
import { parsePlacement, parsePlacements } from '../domain/placement.js';
import { parsePlayer, type PlayerId } from '../domain/player.js';
import { andThen, ok, refuse, type Result } from '../domain/result.js';

// Each function reads a caller's arguments once, into an event of plain data, so that nothing the
// caller holds can reach the machine.

/** The event that places one ship. */
export function placeEvent(who: unknown, where: unknown): Result<SetupEvent> {
  return andThen(parsePlayer(who), (player) =>
    andThen(parsePlacement(where), (placement) => ok({ type: 'PLACE', player, placement })),
  );
}

/** The event that places a whole fleet. */
export function placeFleetEvent(who: unknown, where: unknown): Result<SetupEvent> {
  return andThen(parsePlayer(who), (player) =>
    andThen(parsePlacements(where), (placements) =>
      ok({ type: 'PLACE_FLEET', player, placements }),
    ),
  );
}

/** The event that completes a fleet with a layout drawn here, outside the machine. */
export function randomFleetEvent(
  { boards }: MatchContext,
  who: unknown,
  options: unknown = {},
): Result<SetupEvent> {
  const complete = (player: PlayerId): Result<Board> =>
    andThen(readSafely('invalid-rules', readSeed, options), (seed) =>
      Board.placeRandomly(boards[player], seed),
    );
  return andThen(parsePlayer(who), (player) =>
    andThen(complete(player), (board) => placeFleetEvent(player, Board.placements(board))),
  );
}

/** The event that takes a ship off the board. */
export function removeEvent(who: unknown, ship: string): Result<SetupEvent> {
  return andThen(parsePlayer(who), (player) => ok({ type: 'REMOVE', player, ship }));
}

function readSeed(options: unknown): Result<number> {
  const example = 'A seed is given as { seed: 7 }';
  if (!hasFields(options)) return refuse('invalid-rules', `${example}, not as ${quote(options)}.`);
  const { seed = Math.random() } = options;
  return typeof seed === 'number'
    ? ok(seed)
    : refuse('invalid-rules', `${example}, not as ${quote(seed)}.`);
}
