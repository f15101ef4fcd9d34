import { dealSeed } from '../../machines/placing.js';
import type { Change } from '../../machines/session.js';
import type { LocalEntry, MatchOptions, StoreEvent } from '../../machines/sessionContext.js';
import type { Answer, Request } from '../../machines/tableContext.js';
import type { KeptDraft } from '../domain/draft.js';
import { placementsOf, type Placement } from '../domain/placement.js';
import { distinct, parseNames, PLAYERS, type PlayerId } from '../domain/player.js';
import { deriveSeed } from '../domain/random.js';
import { COMPUTER, scoreAfter, soleViewer } from '../domain/report.js';
import type { Move, Score, Seats } from '../domain/report.js';
import { andThen, ok, orThrow, type Result } from '../domain/result.js';
import { parseRules } from '../domain/rules.js';
import { Game } from '../game/game.js';
import { makeMove } from '../game/moves.js';
import type { GameOptions } from '../game/options.js';
import { formatWithinLimit } from '../game/record.js';
import { chooseFleet, chooseShot } from '../opponent/index.js';
import { loadRecord, localMatch, type Meta } from '../storage/entry.js';

/** A referee's line to the table, as XState gives it to a callback actor. */
export type Line = {
  readonly sendBack: (answer: Answer) => void;
  readonly receive: (listener: (request: Request) => void) => void;
};

/** A referee's way to the session: the match as it is kept, and where to tell of changes to it. */
export type Keeper<M> = {
  readonly match: () => M;
  readonly tell: (event: Change | StoreEvent) => void;
};

/** The options with their rules and names complete, or why those cannot work. */
export function checkOptions(options: MatchOptions): Result<MatchOptions> {
  const p2 = options.names?.p2 ?? (options.computer && 'Computer');
  return andThen(parseRules(options.rules), (rules) =>
    andThen(andThen(parseNames({ ...options.names, p2 }), distinct), (names) =>
      ok({ ...options, rules, names }),
    ),
  );
}

/** Begins a match on this device; it throws if the options cannot work. */
export function newLocalMatch(options: MatchOptions): LocalEntry {
  const { computer, seed, rules, names, first } = orThrow(checkOptions(options));
  const game = new Game({ rules, names, first });
  placeComputerFleet(game, { computer }, seed ?? Math.random());
  return localMatch(game, orThrow(recordOf(game, { computer, seed })));
}

/** Referees a match on this device. It answers at once, having had each change kept. */
export function refereeLocally(
  keeper: Keeper<LocalEntry>,
  { sendBack, receive }: Line,
  inspect?: GameOptions['inspect'],
): undefined {
  const referee = new LocalReferee(keeper, sendBack, inspect);
  receive((request) => referee.hear(request));
}

class LocalReferee {
  readonly #keeper: Keeper<LocalEntry>;
  readonly #say: (answer: Answer) => void;
  readonly #seats: Seats;
  #game: Game;
  #meta: Meta;
  #score: Score;
  #seed: number;

  constructor(
    keeper: Keeper<LocalEntry>,
    say: (answer: Answer) => void,
    inspect: GameOptions['inspect'],
  ) {
    const { record, score } = keeper.match();
    const { game, meta } = orThrow(loadRecord(record, inspect));
    this.#keeper = keeper;
    this.#say = say;
    this.#seats = { p1: 'here', p2: meta.computer ? 'computer' : 'here' };
    this.#game = game;
    this.#meta = meta;
    this.#score = score;
    this.#seed = meta.seed ?? Math.random();
    placeComputerFleet(game, meta, this.#seed);
    this.#report();
  }

  hear(request: Request): void {
    switch (request.type) {
      case 'MOVE':
        return this.#move(request.player, request.move);
      case 'LET_COMPUTER_FIRE': {
        const options = { level: this.#meta.computer, seed: this.#seed };
        const target = chooseShot(this.#game.view(COMPUTER), options);
        return this.#move(COMPUTER, { type: 'fire', target });
      }
      case 'LOOK': {
        const { draft = this.#placed(request.viewer), deals = 0 } = this.#meta;
        const view = this.#game.view(request.viewer);
        const secrets = { view, draft: { placements: draft, deals }, seed: this.#seed };
        return this.#say({ type: 'SHOWN', secrets });
      }
      case 'KEEP_DRAFT':
        return this.#keepDraft(request.draft);
    }
  }

  #move(player: PlayerId, move: Move): void {
    const result = makeMove(this.#game, player, move);
    if (!result.ok) return this.#say({ type: 'REFUSED', refusal: result.error });

    this.#meta = { ...this.#meta, draft: undefined, deals: undefined };
    this.#keep(move.type === 'rematch' ? this.#rematch() : undefined);
    this.#report();
    this.#say({ type: 'ACCEPTED' });
  }

  /** Replaces the match, and gives back the finished one. */
  #rematch(): LocalEntry {
    const finished = this.#keeper.match();
    // Without a seed of its own, the computer would open with the same shots again.
    this.#seed = deriveSeed(this.#seed);
    if (this.#meta.seed !== undefined) this.#meta = { ...this.#meta, seed: this.#seed };
    this.#score = scoreAfter(this.#score, this.#game.winner);
    this.#game = this.#game.rematch();
    placeComputerFleet(this.#game, this.#meta, this.#seed);
    return finished;
  }

  #keepDraft({ placements, deals }: KeptDraft): void {
    // An empty draft is written only where it must overrule ships that the record has placed.
    const { players } = this.#game.view();
    const isBegun = PLAYERS.some((id) => !players[id].ready && this.#placed(id).length > 0);
    this.#meta = {
      ...this.#meta,
      draft: placements.length > 0 || isBegun ? placements : undefined,
      deals: this.#meta.seed !== undefined && deals > 0 ? deals : undefined,
    };
    this.#keep();
  }

  #placed(player: PlayerId): Placement[] {
    return placementsOf(this.#game.rules, this.#game.view(player).players[player].ships);
  }

  #keep(finished?: LocalEntry): void {
    const record = recordOf(this.#game, this.#meta);
    this.#keeper.tell(
      record.ok
        ? { type: 'CHANGED', match: localMatch(this.#game, record.value, this.#score), finished }
        : { type: 'NOT_SAVED', cause: `The match could not be saved. ${record.error.message}` },
    );
  }

  #report(): void {
    const view = this.#game.view(soleViewer(this.#seats));
    const report = { seats: this.#seats, view, shots: this.#game.shots, score: this.#score };
    this.#say({ type: 'REPORT', report });
  }
}

function placeComputerFleet(game: Game, { computer: level }: Meta, seed: number): void {
  if (!level || game.view().players[COMPUTER].ready) return;
  game.placeFleet(COMPUTER, chooseFleet(game.rules, { level, seed: dealSeed(seed, COMPUTER, 0) }));
}

function recordOf(game: Game, meta: Meta): Result<string> {
  const isNeeded = Object.values<unknown>(meta).some((field) => field !== undefined);
  return formatWithinLimit({ ...game.record(), meta: isNeeded ? meta : undefined });
}
