import type { AnyActorRef, AnyStateMachine, SnapshotFrom, StateValue } from 'xstate';
import { matchMachine, type MatchSnapshot } from '../../../../machines/match.js';
import { shipId } from '../../../../machines/matchContext.js';
import { shipMachine } from '../../../../machines/ship.js';
import { isSunk } from '../../../domain/fleet.js';
import { PLAYERS, type PlayerId } from '../../../domain/player.js';
import { known } from '../../../domain/result.js';
import { tellsSinkings, type View } from '../../../domain/view.js';
import type { Report } from '../../../referee/report.js';
import { rewound, sidesAfter } from '../../../referee/rewind.js';
import { describeShot } from '../../../table/words.js';
import type { Reading } from './readings.js';
import { code, paragraphs, sentences } from './sentences.js';
import {
  deedIn,
  describeHit,
  describeResult,
  describeStep,
  eventIn,
  fateOf,
  isStart,
  shotsIn,
  type Hit,
} from './stories.js';
import { Trace, type Step } from './trace.js';

// What a match and its ships have done, without what the game hides. A view decides only what may be told.

/** How one ship's actor stands; its `hits` are absent while they are a secret. */
export type ShipReading = Reading & {
  readonly owner: PlayerId;
  readonly name: string;
  readonly length: number;
  readonly hits?: number;
};

/** How a match and its ships stand. On a device, `step` is the match's own last one. */
export type MatchReading = Reading & {
  readonly ships: readonly ShipReading[];
  readonly step?: Step;
  /** Among the ships, the last that is known to have been hit. */
  readonly lastStruck?: number;
};

/** What the people at a device know: their view, and the shots that they have been shown. */
export type MatchSeen = Pick<Report, 'view' | 'shots'>;

const LINES = 80;

/** How a match on this device stands as far as it is shown or, in a replay, how it stood just after so many shots. */
export function readMatch(
  trace: Trace,
  actor: AnyActorRef,
  { view, shots: shown }: MatchSeen,
  replayed?: number,
): MatchReading {
  const all = trace.stepsOf(actor);
  let fired = 0;
  const beyond = all.findIndex((step) => {
    fired += shotsIn(step).length;
    const isEndShown = view.phase === 'won' && (replayed === undefined || !view.resigned);
    return fired > (replayed ?? shown.length) || (step.snapshot.status === 'done' && !isEndShown);
  });
  // In a replay, the moves that were refused after a shot would hide that shot.
  const steps =
    beyond < 0
      ? all
      : all.slice(
          0,
          all
            .slice(0, beyond)
            .findLastIndex((each) => isStart(each) || each.transitions.length > 0) + 1,
        );
  const [step] = steps.slice(-1);
  const end = beyond < 0 ? Infinity : all[beyond].order;

  const actors = PLAYERS.flatMap((owner) =>
    view.rules.fleet.map(({ name, length }, index) => {
      const ship = known((step.snapshot as MatchSnapshot).children[shipId(owner, index)]);
      return { owner, name, length, steps: trace.stepsOf(ship).filter(({ order }) => order < end) };
    }),
  );
  /** What the ships did about one step of the match, in the order of its shots. */
  const hitsAfter = (index: number): Hit[] => {
    const [from, to] = [steps[index].order, steps.at(index + 1)?.order ?? end];
    const struck = shotsIn(steps[index]).filter(({ outcome }) => outcome !== 'miss');
    return actors
      .flatMap((ship) =>
        ship.steps
          .slice(1)
          .filter(({ order }) => order > from && order < to)
          .map((own) => ({ ship, own })),
      )
      .sort((a, b) => a.own.order - b.own.order)
      .map(({ ship: { owner, name }, own }, place) => {
        const isCounted = showsAll(view, owner) || struck.at(place)?.ship !== undefined;
        const { name: player } = view.players[owner];
        const who = isCounted ? `${player}'s ${name}` : `one of ${player}'s ships`;
        return { step: own, who, isCounted, isTold: tellsSinkings(view, owner) };
      });
  };

  const ships = actors.map((ship) => readShip(view, ship));
  const storyAt = (index: number): string =>
    paragraphs(describeStep(view, steps[index]), ...hitsAfter(index).map(describeHit));
  const own = steps.findLastIndex((each) => view.viewer && shotsIn(each).at(0)?.by === view.viewer);

  return {
    machine: step.snapshot.machine as AnyStateMachine,
    value: step.snapshot.value as StateValue,
    taken: step.transitions,
    story: storyAt(steps.length - 1),
    earlier:
      own >= 0 && own < steps.length - 1
        ? { title: deedIn(view, steps[own]), story: storyAt(own) }
        : undefined,
    log: [...steps.keys()].slice(-LINES).flatMap((index) => [
      {
        event: eventIn(steps[index]),
        text: sentences(deedIn(view, steps[index]), describeResult(steps[index])),
        story: storyAt(index),
      },
      ...hitsAfter(index).map((hit) => ({ event: eventIn(hit.step), text: fateOf(hit) })),
    ]),
    ships,
    lastStruck: ships
      .map((ship) => ship.order)
      .indexOf(Math.max(...ships.map((ship) => ship.order))),
    step,
  };
}

/** How a match on a server stood after so many shots, by the server's report. It tells of no transition. */
export function readReport(known: MatchSeen, count = known.shots.length): MatchReading {
  const { view, shots } = rewound(known, count);
  const story =
    'The match and its ships run on the server. This is the state that the server reported: it does not say which transition was taken.';
  const reported = { taken: [], story, log: [] };
  const sides = sidesAfter(known, count);
  return {
    ...reported,
    machine: matchMachine,
    value: view.turn ? { inProgress: view.turn } : view.phase,
    log: shots.slice(-LINES).map((shot) => ({ event: 'reported', text: describeShot(view, shot) })),
    ships: PLAYERS.flatMap((owner) =>
      sides[owner].ships.map(({ name, length, status, cells, hits = [] }) => ({
        ...reported,
        ...{ machine: shipMachine, owner, name, length },
        value: tellsSinkings(known.view, owner) ? status : undefined,
        hits: (cells ?? (view.rules.hits === 'named' ? hits : undefined))?.filter(
          ({ row, column }) => sides[owner].cells[row][column] === 'hit',
        ).length,
      })),
    ),
  };
}

function readShip(
  view: View,
  { steps, ...ship }: Pick<ShipReading, 'owner' | 'name' | 'length'> & { steps: readonly Step[] },
): ShipReading & { order: number } {
  const [step] = steps.slice(-1);
  const { machine, value, context } = step.snapshot as SnapshotFrom<typeof shipMachine>;
  const who = `${view.players[ship.owner].name}'s ${ship.name}`;
  const isTold = tellsSinkings(view, ship.owner);
  const isCounted =
    showsAll(view, ship.owner) || view.rules.hits === 'named' || (isTold && isSunk(context));
  const hits = isCounted
    ? steps.slice(1).map((each) => ({ step: each, who, isCounted, isTold }))
    : [];
  const last = hits.at(-1);
  const idle = isCounted
    ? `The child actor of ${who} has been sent no ${code('HIT')} yet.`
    : `These rules do not tell which ship a hit has struck, so the steps of ${who} are hidden${isTold ? ' until it sinks' : ''}.`;
  return {
    ...ship,
    order: last?.step.order ?? -1,
    machine,
    value: isTold ? value : undefined,
    hits: isCounted ? context.hits : undefined,
    taken: last && isTold ? step.transitions : [],
    story: last ? describeHit(last) : idle,
    log: hits.map((hit) => ({ event: eventIn(hit.step), text: fateOf(hit) })),
  };
}

function showsAll({ viewer, phase }: View, owner: PlayerId): boolean {
  return viewer === owner || phase === 'won';
}
