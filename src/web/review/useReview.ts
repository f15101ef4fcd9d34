import { useEffect, useState } from 'react';
import type { Report } from '../../referee/report.js';
import type { ReviewedVolley } from '../../review/review.js';
import type { Progress, ReviewJob } from './review.worker.js';
import ReviewWorker from './review.worker.js?worker&inline';

/** The volleys of a finished match that a worker has reviewed so far, in order, and why it has stopped if it has. */
export function useReview(
  { view, shots }: Pick<Report, 'view' | 'shots'>,
  position: number,
): { reviewed: readonly ReviewedVolley[]; problem?: string } {
  const [request] = useState<ReviewJob>({ view: { ...view, viewer: null }, shots, position });
  const [reviewed, setReviewed] = useState<readonly ReviewedVolley[]>([]);
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    const worker = new ReviewWorker();
    worker.onmessage = ({ data }: MessageEvent<Progress>) => {
      if (typeof data === 'string') setProblem(data);
      else setReviewed((before) => [...before, data].sort((a, b) => a.start - b.start));
    };
    worker.onerror = () => setProblem('This browser could not start the review.');
    worker.postMessage(request);
    return () => worker.terminate();
  }, [request]);
  return { reviewed, problem };
}
