/**
 * A deliberately naive rulebook to check the engine against. It imports nothing, keeps only lists of
 * ships and shots, and works every answer out from scratch. Moves return an error code or an outcome.
 */
export class Rulebook {
  ships = { p1: [], p2: [] };
  shots = [];
  resigned;

  constructor(
    readonly rules,
    readonly first = 'p1',
  ) {}

  get phase() {
    if (this.resigned) return 'won';
    if (!this.isReady('p1') || !this.isReady('p2')) return 'setup';
    return this.winner ? 'won' : 'inProgress';
  }

  get winner() {
    if (this.resigned) return other(this.resigned);
    const hasWon = (player) =>
      this.isReady(other(player)) &&
      this.rules.fleet.every(({ name, length }) => this.hits(other(player), name) === length);
    return ['p1', 'p2'].find(hasWon) ?? null;
  }

  get turn() {
    if (this.phase !== 'inProgress') return null;
    const last = this.shots.at(-1);
    if (!last) return this.first;
    if (this.rules.turn === 'salvo')
      return this.run < this.afloat(last.by) ? last.by : other(last.by);
    return this.rules.turn === 'againOnHit' && last.outcome !== 'miss' ? last.by : other(last.by);
  }

  /** How many shots in a row the last shooter has fired. */
  get run() {
    const { by } = this.shots.at(-1);
    return this.shots.length - 1 - this.shots.findLastIndex((shot) => shot.by !== by);
  }

  get shotsLeft() {
    const { turn } = this;
    if (!turn || !['salvo', 'volley'].includes(this.rules.turn)) return undefined;
    const open =
      this.rules.rows * this.rules.columns - this.shots.filter(({ by }) => by === turn).length;
    return Math.min(open, this.afloat(turn) - (this.shots.at(-1)?.by === turn ? this.run : 0));
  }

  afloat(owner) {
    return this.rules.fleet.filter(({ name, length }) => this.hits(owner, name) < length).length;
  }

  isReady(player) {
    return this.ships[player].length === this.rules.fleet.length;
  }

  wasShot(owner, cell) {
    return this.shots.some((shot) => shot.by !== owner && isSame(shot.at, cell));
  }

  shipAt(owner, cell) {
    return this.ships[owner].find((ship) => ship.cells.some((own) => isSame(own, cell)));
  }

  cellsOf(owner, name) {
    return this.ships[owner].find((ship) => ship.name === name)?.cells ?? null;
  }

  hits(owner, name) {
    return (this.cellsOf(owner, name) ?? []).filter((cell) => this.wasShot(owner, cell)).length;
  }

  isOnBoard({ row, column }) {
    return row >= 0 && column >= 0 && row < this.rules.rows && column < this.rules.columns;
  }

  /** Makes a move, given as an event of the match machine. */
  play(move) {
    if (move.player !== 'p1' && move.player !== 'p2') return 'unknown-player';
    if (move.type === 'FIRE') return this.fire(move.player, [move.target]);
    if (move.type === 'FIRE_VOLLEY') return this.fire(move.player, move.targets);
    if (move.type === 'RESIGN') return this.resign(move.player);
    if (this.phase !== 'setup') return 'wrong-phase';
    if (move.type === 'PLACE') return this.place(move.player, move.placement);
    if (move.type === 'REMOVE') return this.remove(move.player, move.ship);
    return this.placeFleet(move.player, move.placements);
  }

  /** What `play` would answer. */
  preview(move) {
    return this.copy().play(move);
  }

  copy() {
    const copy = new Rulebook(this.rules, this.first);
    copy.ships = { p1: [...this.ships.p1], p2: [...this.ships.p2] };
    copy.shots = [...this.shots];
    copy.resigned = this.resigned;
    return copy;
  }

  place(player, { ship: name, from, to, orientation }) {
    const spec = this.rules.fleet.find((ship) => ship.name === name);
    if (!spec) return 'unknown-ship';
    if (this.cellsOf(player, name)) return 'already-placed';
    const end = to ?? {
      row: from.row + (orientation === 'vertical' ? spec.length - 1 : 0),
      column: from.column + (orientation === 'horizontal' ? spec.length - 1 : 0),
    };
    if (from.row !== end.row && from.column !== end.column) return 'not-straight';
    const cells = [];
    for (let row = Math.min(from.row, end.row); row <= Math.max(from.row, end.row); row++) {
      const [left, right] = [from.column, end.column].sort((a, b) => a - b);
      for (let column = left; column <= right; column++) cells.push({ row, column });
    }
    if (cells.length !== spec.length) return 'wrong-length';
    if (!cells.every((cell) => this.isOnBoard(cell))) return 'out-of-bounds';

    const gaps = this.ships[player]
      .flatMap((ship) => ship.cells)
      .flatMap((a) => cells.map((b) => Math.hypot(a.row - b.row, a.column - b.column)));
    const gap = Math.min(...gaps);
    if (gap === 0) return 'overlap';
    if (this.rules.touching === 'corners' && gap === 1) return 'touching';
    if (this.rules.touching === 'never' && gap < 2) return 'touching';
    this.ships[player].push({ name, cells });
    return 'ok';
  }

  placeFleet(player, placements) {
    const trial = new Rulebook(this.rules);
    for (const placement of placements) {
      const verdict = trial.place(player, placement);
      if (verdict !== 'ok') return verdict;
    }
    if (!trial.isReady(player)) return 'incomplete-fleet';
    this.ships[player] = trial.ships[player];
    return 'ok';
  }

  remove(player, name) {
    if (!this.rules.fleet.some((ship) => ship.name === name)) return 'unknown-ship';
    if (!this.cellsOf(player, name)) return 'not-placed';
    this.ships[player] = this.ships[player].filter((ship) => ship.name !== name);
    return 'ok';
  }

  resign(player) {
    if (this.phase === 'won') return 'wrong-phase';
    this.resigned = player;
    return 'ok';
  }

  fire(by, cells) {
    if (this.phase !== 'inProgress') return 'wrong-phase';
    if (this.turn !== by) return 'not-your-turn';
    if (cells.length !== (this.rules.turn === 'volley' ? this.shotsLeft : 1)) return 'wrong-count';
    for (const at of cells) {
      if (!this.isOnBoard(at)) return 'out-of-bounds';
      if (this.wasShot(other(by), at)) return 'already-fired';
    }
    if (new Set(cells.map(({ row, column }) => `${row} ${column}`)).size < cells.length)
      return 'already-fired';
    return cells.map((at) => this.land(by, at)).join();
  }

  land(by, at) {
    const ship = this.shipAt(other(by), at);
    const isLast = ship && this.hits(other(by), ship.name) === ship.cells.length - 1;
    const sinks = isLast && this.rules.sinking !== 'silent';
    const outcome = sinks ? 'sunk' : ship ? 'hit' : 'miss';
    const isNamed = sinks || (ship && this.rules.hits === 'named');
    this.shots.push(isNamed ? { by, at, outcome, ship: ship.name } : { by, at, outcome });
    return outcome;
  }

  /** One player's side as a viewer should see it. */
  side(owner, viewer) {
    const stateOf = (cell) => {
      if (!this.wasShot(owner, cell)) return 'unfired';
      return this.shipAt(owner, cell) ? 'hit' : 'miss';
    };
    return {
      ready: this.isReady(owner),
      cells: Array.from({ length: this.rules.rows }, (_, row) =>
        Array.from({ length: this.rules.columns }, (_, column) => stateOf({ row, column })),
      ),
      ships: this.rules.fleet.map(({ name, length }) => {
        const seesAll = viewer === owner || this.phase === 'won';
        const isTold = seesAll || this.rules.sinking !== 'silent';
        const status = isTold && this.hits(owner, name) === length ? 'sunk' : 'afloat';
        const isShown = seesAll || status === 'sunk';
        const cells = this.cellsOf(owner, name);
        const struck = (cells ?? []).filter((cell) => this.wasShot(owner, cell));
        const hits = this.rules.hits === 'named' && struck.length > 0 ? struck : undefined;
        return { name, length, status, cells: isShown ? cells : null, hits };
      }),
    };
  }
}

const other = (player) => (player === 'p1' ? 'p2' : 'p1');
const isSame = (a, b) => a.row === b.row && a.column === b.column;
