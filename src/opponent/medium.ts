import { Heat } from './heat.js';
import type { Run, Survey } from './survey.js';

/** The cells worth a shot by rule of thumb: finish a wounded ship, else search in diagonals. */
export function medium(survey: Survey): number[] {
  const wounded = bestExplanations(survey);
  if (wounded.length > 0)
    return unfiredIn(survey, wounded).filter((cell) => survey.adjoinsWound(cell));

  // Any run long enough for the shortest ship crosses one of these diagonals.
  const shortest = Math.min(...survey.afloat.keys());
  const roomy = survey.openRuns.filter(({ size }) => size >= shortest);
  return unfiredIn(survey, roomy).filter((cell) => {
    const { row, column } = survey.coordinateOf(cell);
    return (row + column) % shortest === 0;
  });
}

/** The positions that explain the most wounds, and so follow the line of the hits once there is one. */
function bestExplanations(survey: Survey): Run[] {
  let best: Run[] = [];
  let most = 0;
  for (const length of survey.afloat.keys()) {
    survey.eachWoundedPosition(length, (position, wounds) => {
      if (wounds > most) [best, most] = [[], wounds];
      if (wounds === most) best.push(position);
    });
  }
  return best;
}

function unfiredIn(survey: Survey, runs: readonly Run[]): number[] {
  const heat = new Heat(survey.rules);
  for (const run of runs) heat.add(run, 1);
  const totals = heat.totals();
  return survey.unfired.filter((cell) => totals[cell] > 0);
}
