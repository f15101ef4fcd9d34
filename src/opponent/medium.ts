import type { ShipPosition } from '../domain/space.js';
import { assumeSunk } from './assumeSunk.js';
import { afterMisses, type Enemy, type Strategy } from './enemy.js';
import { Heat } from './heat.js';
import { Survey } from './survey.js';

/** Plays by rule of thumb, and aims each shot of a volley as if those before it had missed. */
export function medium(enemy: Enemy): Strategy {
  const assumed = assumeSunk(enemy);
  return (chosen) => {
    const liked = finishOrSearch(new Survey(afterMisses(assumed, chosen)));
    if (liked.length > 0) return liked;
    // A line of hits was wrongly taken for a whole ship.
    return finishOrSearch(new Survey(afterMisses({ ...enemy, mayBeSunk: false }, chosen)));
  };
}

/** The cells that could finish a wounded ship, or else those on the diagonals of the search. */
function finishOrSearch(survey: Survey): number[] {
  const heat = new Heat(survey.rules);
  const wounded = bestExplanations(survey);
  for (const position of wounded) heat.add(position, 1);
  const shortest = Math.min(...survey.afloat.keys());
  if (wounded.length === 0) survey.eachOpenPosition(shortest, (position) => heat.add(position, 1));

  const totals = heat.totals();
  const possible = survey.unfired.filter((cell) => totals[cell] > 0);
  if (wounded.length > 0) return possible.filter((cell) => survey.woundsBeside(cell).length > 0);
  // Every position of the shortest ship crosses one of these diagonals.
  return possible.filter((cell) => {
    const { row, column } = survey.coordinateOf(cell);
    return (row + column) % shortest === 0;
  });
}

/** The positions that explain the most wounds, and so follow the line of the hits once there is one. */
function bestExplanations(survey: Survey): ShipPosition[] {
  let best: ShipPosition[] = [];
  let most = 0;
  for (const length of survey.afloat.keys()) {
    survey.eachWoundedPosition(length, (position, wounds) => {
      if (wounds.length > most) [best, most] = [[], wounds.length];
      if (wounds.length === most) best.push(position);
    });
  }
  return best;
}
