import { Board, placeAll } from '../src/domain/board.js';
import type { Placement } from '../src/domain/placement.js';
import { ok, type Result } from '../src/domain/result.js';

/** A change to the fleet that a player is still arranging. */
export type DraftEvent =
  | { type: 'PLACE'; placement: Placement }
  | { type: 'PICK_UP'; ship: string }
  | { type: 'ARRANGE'; placements: readonly Placement[] }
  | { type: 'CLEAR' };

/** The draft as an event would leave it, or why that is illegal. Placing a placed ship moves it. */
export function redrafted(draft: Board, event: DraftEvent): Result<Board> {
  switch (event.type) {
    case 'PLACE': {
      const lifted = Board.remove(draft, event.placement.ship);
      return Board.place(lifted.ok ? lifted.value : draft, event.placement);
    }
    case 'PICK_UP':
      return Board.remove(draft, event.ship);
    case 'ARRANGE':
      return placeAll(Board.create(draft.rules), event.placements);
    case 'CLEAR':
      return ok(Board.create(draft.rules));
  }
}
