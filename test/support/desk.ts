/**
 * What a referee must tell its players, stated apart from the chart: it imports nothing. Each player
 * hides one boat on A2 of a row of two cells, so A1 is a miss and A2 wins.
 */
export class Desk {
  /** The match as the players were last told it. */
  told = { placed: [], missed: [], turn: 'p1', winner: null, asked: [], score: { p1: 0, p2: 0 } };
  /** How many changes the players have been told of, counted from one. */
  version = 1;
  /** Each answer, in order. */
  answers = [];
  /** What the referee waits for: a `save`, a `shot`, a `fleet`, a `retry`, or nothing. */
  awaits = null;
  #queue = [];
  #change;

  constructor(
    readonly hasComputer,
    readonly isServer,
  ) {
    this.#goOn();
  }

  /** A person asks for a move: `place`, `miss`, `hit`, `resign` or `rematch`, perhaps for one version only. */
  ask(player, move, version) {
    this.#queue.push({ player, move, version });
    if (this.awaits === null || this.awaits === 'retry') this.#goOn();
  }

  /** What the referee was waiting for has happened, or has failed. */
  hear(news) {
    const { next = this.told, isAsked } = this.#change ?? {};
    if (news === 'retry') return this.#goOn();
    if (news === 'fleet') return this.#begin(after(next, 'p2', 'place'), isAsked);
    if (news === 'illegal' || (news === 'failed' && !this.isServer))
      return this.#begin(after(next, 'p2', 'resign'), isAsked);
    if (news === 'miss' || news === 'hit') return this.#begin(after(next, 'p2', news), false);

    const stands = news === 'saved' || (news === 'notSaved' && !this.isServer);
    this.#change = undefined;
    if (stands) [this.told, this.version] = [next, this.version + 1];
    if (isAsked) this.answers.push(stands ? 'accepted' : 'not-saved');
    if (stands || isAsked || this.#queue.length > 0) this.#goOn();
    else this.awaits = 'retry';
  }

  #goOn() {
    const { placed, turn, winner } = this.told;
    if (this.#queue.length > 0) this.#take();
    else if (this.#lacksFleet(this.told)) this.awaits = 'fleet';
    else
      this.awaits =
        this.hasComputer && placed.length === 2 && !winner && turn === 'p2' ? 'shot' : null;
  }

  #take() {
    const { player, move, version = this.version } = this.#queue.shift();
    const bothMustAsk = this.isServer && !this.hasComputer;
    const next = version === this.version ? after(this.told, player, move, bothMustAsk) : 'stale';
    if (typeof next !== 'string') return this.#begin(next, true);
    this.answers.push(next);
    this.#goOn();
  }

  #begin(next, isAsked) {
    this.#change = { next, isAsked };
    const isRematch = next.score !== this.told.score;
    this.awaits = isRematch && this.#lacksFleet(next) ? 'fleet' : 'save';
  }

  #lacksFleet({ placed, winner }) {
    return this.hasComputer && !winner && !placed.includes('p2');
  }
}

const other = (player) => (player === 'p1' ? 'p2' : 'p1');

/** The match after a move, or the code of its refusal. */
function after(match, player, move, bothMustAsk = false) {
  const { placed, missed, turn, winner, asked, score } = match;
  if (move === 'rematch') {
    if (!winner) return 'wrong-phase';
    if (bothMustAsk && !asked.includes(other(player))) return { ...match, asked: [player] };
    const won = { ...score, [winner]: score[winner] + 1 };
    return { placed: [], missed: [], turn: other(winner), winner: null, asked: [], score: won };
  }
  if (winner) return 'wrong-phase';
  if (move === 'resign') return { ...match, winner: other(player) };
  if ((move === 'place') === (placed.length === 2)) return 'wrong-phase';
  if (move === 'place') return { ...match, placed: [...new Set([...placed, player])].sort() };
  if (turn !== player) return 'not-your-turn';
  if (move === 'hit') return { ...match, winner: player };
  if (missed.includes(player)) return 'already-fired';
  return { ...match, missed: [...missed, player].sort(), turn: other(player) };
}
