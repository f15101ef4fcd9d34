import { useEffect, useState } from 'react';
import type { Report } from '../../../machines/play/report.js';
import type { ShotWithOdds } from '../../opponent/review.js';
import type { Progress } from './review.worker.js';
import ReviewWorker from './review.worker.js?worker&inline';

/** A finished match's shots as a worker reviews them, one by one, and why it has stopped if it has. */
export function useReview({ view, shots }: Pick<Report, 'view' | 'shots'>): {
  reviewed: readonly ShotWithOdds[];
  problem?: string;
} {
  const [match] = useState({ view: { ...view, viewer: null }, shots });
  const [reviewed, setJudged] = useState<readonly ShotWithOdds[]>([]);
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    const worker = new ReviewWorker();
    worker.onmessage = ({ data }: MessageEvent<Progress>) => {
      if (typeof data === 'string') setProblem(data);
      else setJudged((before) => [...before.slice(0, data.index), data]);
    };
    worker.onerror = () => setProblem('This browser could not start the review.');
    worker.postMessage(match);
    return () => worker.terminate();
  }, [match]);
  return { reviewed, problem };
}
