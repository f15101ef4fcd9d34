import { toObserver, type Observer, type Subscription } from 'xstate';

/** Something watched in the way that an actor is, so that `useSelector` can read it. */
export abstract class Observable<T> {
  readonly #observers = new Set<Observer<T>>();

  /** The current value. */
  abstract getSnapshot(): T;

  /** Reports each new value. */
  subscribe(listener: Observer<T> | ((value: T) => void)): Subscription {
    const observer = toObserver(listener);
    this.#observers.add(observer);
    return { unsubscribe: () => this.#observers.delete(observer) };
  }

  protected notify(): void {
    for (const observer of this.#observers) observer.next?.(this.getSnapshot());
  }
}
