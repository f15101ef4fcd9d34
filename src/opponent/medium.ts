import { Heat } from './heat.js';
import type { Survey } from './survey.js';

/** The cells worth a shot by rule of thumb: finish a wounded ship, else search in diagonals. */
export function medium(survey: Survey): number[] {
  const { columns } = survey.rules;
  const lengths = [...survey.afloat.keys()];

  // The berths that explain the most wounds follow the line of the hits, once there is a line.
  let most = 0;
  for (const length of lengths)
    survey.eachBerth(length, (_, __, wounds) => (most = Math.max(most, wounds)));
  const heat = new Heat(survey.rules);
  for (const length of lengths) {
    survey.eachBerth(length, (first, step, wounds) => {
      if (wounds === most) heat.add(first, step, length, 1);
    });
  }
  const totals = heat.totals();
  const possible = survey.unfired.filter((cell) => totals[cell] > 0);

  const spacing = Math.min(...lengths);
  const preferred = possible.filter((cell) =>
    most > 0
      ? survey.adjoinsWound(cell)
      : (Math.floor(cell / columns) + (cell % columns)) % spacing === 0,
  );
  return preferred.length > 0 ? preferred : possible;
}
