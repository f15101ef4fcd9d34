import type { Report } from '../../../machines/play/report.js';
import { judge, type Judged } from '../../opponent/review.js';
import { REVIEW_SEED } from '../../play/reviewWords.js';

/** The next shot, or why there will be no more. */
export type Verdict = Judged | string;

addEventListener('message', ({ data }: MessageEvent<Pick<Report, 'view' | 'shots'>>) => {
  try {
    for (const judged of judge(data, REVIEW_SEED)) postMessage(judged satisfies Verdict);
  } catch (error) {
    postMessage(error instanceof Error ? error.message : String(error));
  }
});
