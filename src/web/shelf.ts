// Pages under different paths of one host share its storage, but not their matches.
const KEY = `battleship:${location.pathname.replace(/index\.html$/, '')}`;

/** The one match that this browser keeps. Every method throws if storage is unavailable. */
export class Shelf {
  /** The record as this tab last saw it. */
  #seen: string | null = null;

  /** Calls back when another tab changes the record. */
  static watch(onChange: () => void): void {
    window.addEventListener('storage', ({ key }) => {
      if (key === KEY) onChange();
    });
  }

  read(): string | null {
    return (this.#seen = localStorage.getItem(KEY));
  }

  /** Stores a record, or none; declines if another tab has stored one since this tab looked. */
  write(record: string | null): boolean {
    const stored = localStorage.getItem(KEY);
    if (stored !== null && stored !== this.#seen) return false;
    if (record === null) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, record);
    this.#seen = record;
    return true;
  }

  /** Moves a damaged record out of the way without destroying it. */
  setAside(record: string): void {
    localStorage.setItem(`${KEY}:damaged`, record);
    this.write(null);
  }
}
