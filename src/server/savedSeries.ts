import type { PlayerId } from '../domain/player.js';
import type { ServerState } from '../referee/report.js';
import { seenBy, type Series } from '../referee/series.js';

/** The views that were last written. All who hear of one change do so in a row, and share these. */
let written: { series?: Series; views: Map<PlayerId | null, string> } = { views: new Map() };

/** A series as it was last saved, and its states as JSON. Writing those is the dearest part of a move, and keeping parts saves about 7%. */
export class SavedSeries {
  #series: Series;
  #shots: string[] = [];

  constructor(series: Series) {
    this.#series = series;
  }

  get series(): Series {
    return this.#series;
  }

  set series(next: Series) {
    if (next.score !== this.#series.score) this.#shots = [];
    this.#series = next;
  }

  /** A `ServerState` as JSON. Nothing in it comes from the fleets, except through the view. */
  format(viewer: PlayerId | null, presence: ServerState['presence'], shotsBefore: number): string {
    const { ledger, shots, score, rematchAskedBy } = this.#series;
    for (const shot of shots.slice(this.#shots.length)) this.#shots.push(JSON.stringify(shot));
    const rest: Omit<ServerState, 'shots' | 'view'> = {
      version: ledger.version,
      shotsBefore,
      score,
      presence,
      rematchAskedBy,
    };
    const news = this.#shots.slice(shotsBefore).join();
    return `${JSON.stringify(rest).slice(0, -1)},"shots":[${news}],"view":${this.#view(viewer)}}`;
  }

  #view(viewer: PlayerId | null): string {
    if (written.series !== this.#series) written = { series: this.#series, views: new Map() };
    const view = written.views.get(viewer) ?? JSON.stringify(seenBy(this.#series, viewer).view);
    written.views.set(viewer, view);
    return view;
  }
}
