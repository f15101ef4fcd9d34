/**
 * Holds calls to outside code until the machine has finished its step, then makes them in order.
 * XState queues a `send` made during a step, so a listener called any earlier could not be told
 * the result of a move of its own.
 */
export class Outbox {
  readonly #calls: (() => void)[] = [];
  #isDelivering = false;

  /** Adds a call to the end of the queue. */
  post(call: () => void): void {
    this.#calls.push(call);
  }

  /** Makes the queued calls, and any that those add. */
  deliver(): void {
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    for (let call = this.#calls.shift(); call; call = this.#calls.shift()) attempt(call);
    this.#isDelivering = false;
  }

  /** Makes a call before it returns, even from inside another. */
  callNow(call: () => void): void {
    if (this.#isDelivering) return attempt(call);
    this.post(call);
    this.deliver();
  }
}

function attempt(call: () => void): void {
  try {
    call();
  } catch (error) {
    // Throwing would tell the player that an accepted move had failed; silence would hide a bug.
    console.error('A battleship-engine listener threw:', error);
  }
}
