import { useMemo, useState } from 'react';
import { Coordinate } from '../../domain/coordinate.js';
import type { PlayerId } from '../../domain/player.js';
import type { Refusal } from '../../domain/result.js';
import type { Command, HotSeat } from '../../hotSeat/hotSeat.js';
import type { Screen } from '../../hotSeat/screen.js';

/** What a screen may do with the sitting. */
export type Controls = Pick<HotSeat, 'send' | 'check' | 'replay'>;

/** One event, in words that hold no secret. */
export type Entry = {
  id: number;
  text: string;
  refusal?: Refusal;
  /** The only player who may read the refusal's message, when it tells where their ships lie. */
  privateTo?: PlayerId;
};

const KEPT_ENTRIES = 6;

/** Controls that note each event and its answer, newest first. */
export function useJournal(seat: HotSeat): { journal: readonly Entry[]; controls: Controls } {
  const [journal, setJournal] = useState<readonly Entry[]>([]);
  const controls = useMemo(
    (): Controls => ({
      check: (event) => seat.check(event),
      replay: (shots) => seat.replay(shots),
      send(command) {
        const before = seat.getSnapshot();
        const result = seat.send(command);
        const entry = {
          text: describe(command, before, seat.getSnapshot()),
          refusal: result.ok ? undefined : result.error,
          privateTo: before.kind === 'placing' ? before.player : undefined,
        };
        setJournal((entries) => [
          { id: (entries.at(0)?.id ?? 0) + 1, ...entry },
          ...(command.type === 'REMATCH' ? [] : entries.slice(0, KEPT_ENTRIES - 1)),
        ]);
        return result;
      },
    }),
    [seat],
  );
  return { journal, controls };
}

function describe(command: Command, before: Screen, after: Screen): string {
  const shot = after.shots.at(before.shots.length);
  if (shot) return `FIRE ${shot.by} ${Coordinate.format(shot.at)} → ${shot.outcome}`;
  return `${command.type} ${'player' in command ? command.player : before.player}`;
}
