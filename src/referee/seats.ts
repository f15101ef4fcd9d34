import { PLAYERS, type PlayerId } from '../domain/player.js';

/** The seat that a computer opponent takes. */
export const COMPUTER: PlayerId = 'p2';

/** Who plays each side: a person at this device, its computer, or someone elsewhere. */
export type Seats = Readonly<Record<PlayerId, 'here' | 'computer' | 'elsewhere'>>;

/** The players who are at this device. */
export function playersHere(seats: Seats): PlayerId[] {
  return PLAYERS.filter((player) => seats[player] === 'here');
}

/** The one player whose fleet may stay on the screen, because they have the device to themselves. */
export function soleViewer(seats: Seats): PlayerId | null {
  const here = playersHere(seats);
  return here.length === 1 ? here[0] : null;
}
