/**
 * What two people at one device may see, stated apart from the charts: it imports nothing. Each hides
 * one boat in a row of three cells, p1 on A1 and p2 on A3, so a shot at A2 always misses.
 */
export const RULES = { rows: 1, columns: 3, fleet: [1] };
export const BOAT = { p1: 'A1', p2: 'A3' };

const other = (player) => (player === 'p1' ? 'p2' : 'p1');

export class Room {
  screen = 'placing';
  /** Who has the device. */
  player = 'p1';
  #turn = 'p1';
  #isInBattle = false;
  #hasMissed = new Set();
  #drafts = new Set();

  /** The cells on which a boat, afloat or sunk, must be visible. It must be on no other. */
  get boats() {
    if (this.screen === 'result')
      return [...this.#drafts]
        .sort()
        .map((owner) => BOAT[owner])
        .join(' ');
    const isAlone = this.screen === 'placing' || this.screen === 'peeking';
    return isAlone && this.#drafts.has(this.player) ? BOAT[this.player] : '';
  }

  /** Does what a person asks, if the screen offers it. */
  act(action) {
    const { screen, player } = this;
    const go = (next, who = player) => Object.assign(this, { screen: next, player: who });
    const end = (loser) => {
      // A fleet that was not confirmed is no part of the match.
      if (!this.#isInBattle) this.#drafts.delete(player);
      this.#turn = loser;
      go('result', 'p1');
    };

    switch (`${screen} ${action}`) {
      case 'placing place':
        return this.#drafts.add(player);
      case 'placing ready':
        if (!this.#drafts.has(player)) return;
        this.#isInBattle = player === 'p2';
        return this.#isInBattle ? go('aiming', this.#turn) : go('handOver', 'p2');
      case 'handOver continue':
        return go('placing');
      case 'aiming miss':
        if (this.#hasMissed.has(player)) return;
        this.#hasMissed.add(player);
        return go('aiming', (this.#turn = other(player)));
      case 'aiming hit':
        return end(other(player));
      case 'aiming peek':
        return go('curtain');
      case 'aiming peekOther':
        return go('curtain', other(player));
      case 'curtain continue':
        return go('peeking');
      case 'curtain back':
      case 'peeking back':
        return go('aiming', this.#turn);
      case 'placing resign':
      case 'aiming resign':
        return go('resigning');
      case 'resigning back':
        return go(this.#isInBattle ? 'aiming' : 'placing');
      case 'resigning continue':
        return end(player);
      case 'result rematch':
        this.#isInBattle = false;
        this.#hasMissed.clear();
        this.#drafts.clear();
        return go('placing', 'p1');
    }
  }
}
