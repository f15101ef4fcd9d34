import type { Report } from '../../referee/report.js';
import { reviewVolley, volleysOf, type ReviewedVolley } from '../../review/review.js';
import { REVIEW_SEED } from '../../review/words.js';

/** A spectator's match, and the shot around which to begin. */
export type ReviewJob = Pick<Report, 'view' | 'shots'> & { position: number };

/** One more volley, or why there will be no more. */
export type Progress = ReviewedVolley | string;

addEventListener('message', ({ data }: MessageEvent<ReviewJob>) => {
  const distanceOf = ({ start }: { start: number }): number => Math.abs(start + 1 - data.position);
  try {
    for (const volley of volleysOf(data).sort((a, b) => distanceOf(a) - distanceOf(b))) {
      postMessage(reviewVolley(data, volley, REVIEW_SEED) satisfies Progress);
    }
  } catch (error) {
    postMessage(error instanceof Error ? error.message : String(error));
  }
});
