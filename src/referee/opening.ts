import type { Placement } from '../domain/placement.js';
import { orThrow } from '../domain/result.js';
import { Game } from '../game/game.js';
import type { GameOptions } from '../game/options.js';
import { NEW_LEDGER } from './ledger.js';
import { NO_SCORE } from './score.js';
import { COMPUTER } from './seats.js';
import type { Series } from './series.js';

/** The series whose present match has been played as far as this game. */
export function seriesOf(
  game: Game,
  rest: Pick<Series, 'id' | 'seed'> & Partial<Omit<Series, 'record' | 'position' | 'shots'>>,
): Series {
  const { value, context } = game.snapshot;
  const { score = NO_SCORE, rematchAskedBy = [], ledger = NEW_LEDGER } = rest;
  const match = { record: game.record(), position: { value, context }, shots: game.shots };
  return { ...rest, ...match, score, rematchAskedBy, ledger };
}

/** The first match of a series, with the computer's fleet in place if it plays. */
export function beginSeries(
  options: GameOptions,
  rest: Parameters<typeof seriesOf>[1],
  fleet?: Placement[],
): Series {
  const game = new Game(options);
  if (fleet) orThrow(game.placeFleet(COMPUTER, fleet));
  return seriesOf(game, rest);
}
