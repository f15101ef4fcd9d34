import { andThen, type Result } from '../domain/result.js';
import { LARGEST_RECORD } from '../game/record.js';
import { decodeRecord } from '../hotSeat/decode.js';
import { HotSeat, type HotSeatOptions } from '../hotSeat/hotSeat.js';
import { Observable } from '../hotSeat/observable.js';
import { Shelf } from './shelf.js';
import { inspect } from './statechart/inspector.js';

/** What this tab is doing. */
export type SessionState = {
  readonly seat?: HotSeat;
  /** Whether another tab has taken the match over. */
  readonly isElsewhere?: boolean;
  readonly notice?: string;
};

const NO_STORAGE =
  'This browser is not storing the match, so a reload would lose it. You can still play, and download it.';

/** The match of this tab: it starts or opens one, and keeps it in storage after every move. */
export class Session extends Observable<SessionState> {
  readonly #shelf = new Shelf();
  #state: SessionState = {};
  #hasWarned = false;

  constructor() {
    super();
    Shelf.watch(() => this.#set({ isElsewhere: true }));
    this.restore();
  }

  getSnapshot(): SessionState {
    return this.#state;
  }

  /** Takes up whatever match is stored. */
  restore(): void {
    this.#set({});
    this.#usingStorage(() => {
      const record = this.#shelf.read();
      if (record === null) return;
      const seat = HotSeat.resume(record, inspect);
      if (seat.ok) {
        this.#adopt(seat.value);
      } else {
        this.#set({ notice: `The stored match could not be opened. ${seat.error.message}` });
        this.#shelf.setAside(record);
      }
    });
  }

  start(options: HotSeatOptions): Result<unknown> {
    return this.#begin(HotSeat.start({ ...options, inspect }));
  }

  async open(file: Blob): Promise<Result<unknown>> {
    const bytes = new Uint8Array(await file.slice(0, LARGEST_RECORD + 1).arrayBuffer());
    return this.#begin(andThen(decodeRecord(bytes), (text) => HotSeat.resume(text, inspect)));
  }

  quit(): void {
    this.#set({});
    this.#store(null);
  }

  dismissNotice(): void {
    this.#set({ ...this.#state, notice: undefined });
  }

  #begin(seat: Result<HotSeat>): Result<unknown> {
    if (seat.ok) {
      this.#adopt(seat.value);
      this.#store(seat.value.save());
    }
    return seat;
  }

  #adopt(seat: HotSeat): void {
    let stored = seat.save();
    seat.subscribe(() => {
      const record = seat.save();
      if (record !== stored) this.#store((stored = record));
    });
    this.#set({ seat, notice: this.#state.notice === NO_STORAGE ? NO_STORAGE : undefined });
  }

  #store(record: string | null): void {
    this.#usingStorage(() => {
      if (!this.#shelf.write(record)) this.#set({ isElsewhere: true });
    });
  }

  #usingStorage(work: () => void): void {
    try {
      work();
    } catch {
      if (!this.#hasWarned) this.#set({ ...this.#state, notice: NO_STORAGE });
      this.#hasWarned = true;
    }
  }

  #set(state: SessionState): void {
    this.#state = state;
    this.notify();
  }
}
