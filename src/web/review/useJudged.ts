import { useEffect, useState } from 'react';
import type { Report } from '../../../machines/play/report.js';
import type { Judged } from '../../opponent/review.js';
import type { Verdict } from './judge.worker.js';
import JudgeWorker from './judge.worker.js?worker&inline';

/** A finished match's shots as a worker judges them, one by one, and why it has stopped if it has. */
export function useJudged({ view, shots }: Pick<Report, 'view' | 'shots'>): {
  judged: readonly Judged[];
  problem?: string;
} {
  const [match] = useState({ view: { ...view, viewer: null }, shots });
  const [judged, setJudged] = useState<readonly Judged[]>([]);
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    const worker = new JudgeWorker();
    worker.onmessage = ({ data }: MessageEvent<Verdict>) => {
      if (typeof data === 'string') setProblem(data);
      else setJudged((before) => [...before.slice(0, data.index), data]);
    };
    worker.onerror = () => setProblem('This browser could not start the review.');
    worker.postMessage(match);
    return () => worker.terminate();
  }, [match]);
  return { judged, problem };
}
