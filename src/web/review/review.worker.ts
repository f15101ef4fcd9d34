import type { Report } from '../../../machines/play/report.js';
import { reviewShots, type ShotWithOdds } from '../../opponent/review.js';
import { REVIEW_SEED } from '../../play/reviewWords.js';

/** The next shot, or why there will be no more. */
export type Progress = ShotWithOdds | string;

addEventListener('message', ({ data }: MessageEvent<Pick<Report, 'view' | 'shots'>>) => {
  try {
    for (const reviewed of reviewShots(data, REVIEW_SEED)) postMessage(reviewed satisfies Progress);
  } catch (error) {
    postMessage(error instanceof Error ? error.message : String(error));
  }
});
