/**
 * What one player's devices must list, and what must become of their moves, stated apart from the
 * product: it imports nothing. The player is p1, and every Cruiser lies on A1 to A3.
 */
export class Logbook {
  /** Each match on the server as it stands, the first first. */
  #online = [{ fired: 0, winner: null }];
  /** Each move that the player has made on the server, by its key. */
  #moves = new Map();
  /** For each device, how far each of its own matches has been seen to go. */
  #seen = new Map();
  faults = [];
  /** What has happened at least once, to show that a run has been through it. */
  met = new Set();

  /** The player has chosen a move, on a screen that showed this match and this many shots of theirs. */
  choose(key, type, number, fired) {
    this.#moves.set(key, { type, number, fired, counts: 0, isTold: false });
  }

  /** The server has taken a move, and saved this file. */
  count(key, { first, shots, resigned, meta }) {
    const move = this.#moves.get(key);
    const [number, { fired }] = [this.#online.length, this.#online.at(-1)];
    if (move && (move.number !== number || move.fired !== fired || ++move.counts > 1)) {
      this.faults.push(`${JSON.stringify(move)} counted in match ${number}, after ${fired} shots`);
    }
    const [own, others] = [first === 'p1', first !== 'p1'].map((isEven) =>
      shots.filter((_, index) => (index % 2 === 0) === isEven),
    );
    const hasSunk = (cells) => ['A1', 'A2', 'A3'].every((cell) => cells.includes(cell));
    const hasWon = resigned === 'p2' || hasSunk(own);
    const hasLost = resigned === 'p1' || hasSunk(others);
    this.#online[meta.server.score.p1 + meta.server.score.p2] = {
      fired: own.length,
      winner: hasWon ? 'p1' : hasLost ? 'p2' : null,
    };
  }

  /** A device has stopped keeping a move, and has said that it did not count, or has not. */
  end(key, isTold) {
    this.#moves.get(key).isTold = isTold;
  }

  /** A device has shown a match of its own: its name and score, and what has happened in it. */
  see(device, match, steps) {
    this.#seen.set(device, [...(this.#seen.get(device) ?? []), [match, ...steps, ''].join(' ')]);
  }

  /** Whether a match of this name has been played in two ways, on any devices. */
  hasForked(name) {
    const matches = furthest([...this.#seen.values()].flat()).map((line) => line.split(' ')[0]);
    return matches.some((match, index) => match.startsWith(name) && matches.indexOf(match) < index);
  }

  /** Checks a device's list. Once all is quiet, it must also have caught up with the server. */
  checkList(device, rows, isQuiet) {
    const local = rows
      .filter(({ steps }) => steps)
      .map(({ match, steps }) => [match, ...steps, ''].join(' '));
    const expected = furthest(this.#seen.get(device) ?? []);
    this.#agree(`the matches on ${device}`, local.sort(), expected.sort());
    if (new Set(expected.map((line) => line.split(' ')[0])).size < expected.length)
      this.met.add('fork');

    const online = rows.filter(({ steps }) => !steps).sort((a, b) => played(a) - played(b));
    const numbers = isQuiet ? [...this.#online.keys()] : [...new Set(online.map(played))];
    const winsBefore = (count, player) =>
      this.#online.slice(0, count).filter(({ winner }) => winner === player).length;
    this.#agree(
      `the series on ${device}`,
      online.map(({ score, winner }) => [score.p1, score.p2, isQuiet && winner]),
      numbers.map((count) => [
        winsBefore(count, 'p1'),
        winsBefore(count, 'p2'),
        isQuiet && this.#online[count].winner,
      ]),
    );
    if (numbers.length > 2) this.met.add('series');
  }

  /** Once all is quiet, each move has either counted or been reported. */
  checkMoves() {
    for (const move of this.#moves.values()) {
      if (move.isTold === move.counts > 0)
        this.faults.push(`${JSON.stringify(move)} has no one end`);
      this.met.add(`${move.type} ${move.isTold ? 'dropped' : 'counted'}`);
    }
  }

  #agree(what, actual, expected) {
    const [is, should] = [actual, expected].map((each) => JSON.stringify(each));
    if (is !== should) this.faults.push(`${what} are listed as ${is}, not ${should}`);
  }
}

const played = ({ score }) => score.p1 + score.p2;

/** The lines that no other goes on from. */
function furthest(lines) {
  const all = [...new Set(lines)];
  return all.filter((line) => !all.some((other) => other !== line && other.startsWith(line)));
}
