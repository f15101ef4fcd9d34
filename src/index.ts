export { matchMachine, type MatchSnapshot } from '../machines/match.js';
export type {
  FireEvent,
  MatchContext,
  MatchEvent,
  MatchInput,
  VolleyEvent,
} from '../machines/matchContext.js';
export { shipMachine } from '../machines/ship.js';
export { Board, type Cell } from './domain/board.js';
export { Coordinate, type Notation, type Target } from './domain/coordinate.js';
export { Fleet, type Ship, type ShipSpec } from './domain/fleet.js';
export type { Orientation, Touching } from './domain/geometry.js';
export type { Placement } from './domain/placement.js';
export type { PlayerId } from './domain/player.js';
export {
  BattleshipError,
  type Details,
  type ErrorCode,
  type Refusal,
  type Result,
} from './domain/result.js';
export {
  presets,
  Rules,
  type PresetName,
  type RulesFields,
  type RulesInput,
} from './domain/rules.js';
export type { HitRule, Outcome, Shot, SinkingRule, TurnRule } from './domain/shot.js';
export type { Phase, PlayerView, ShipView, View } from './domain/view.js';
export { Game, type GameEvent } from './game/game.js';
export type { GameOptions } from './game/options.js';
export { viewOf } from '../machines/view.js';
