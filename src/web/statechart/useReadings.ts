import { useSelector } from '@xstate/react';
import type { AnyActorRef } from 'xstate';
import { connectionMachine } from '../../connection/connection.chart.js';
import { refereeMachine } from '../../referee/referee.chart.js';
import { sessionMachine } from '../../session/session.chart.js';
import { placingMachine } from '../../table/placing.chart.js';
import type { Screen } from '../../table/screen.js';
import type { TableActor } from '../../table/screenOf.js';
import { tableMachine } from '../../table/table.chart.js';
import type { Replay } from '../screens/useReplay.js';
import { useSession } from '../ui/controls.js';
import { withNamesApart } from '../ui/Words.js';
import { readMatch, readReport, type MatchReading } from './explainer/matchReadings.js';
import { readChart, type Reading } from './explainer/readings.js';
import { trace } from './trace.js';
import type { Chart } from './Tree.js';

/** How each chart of the page stands, with the match as it was at any step of a replay. */
export function useReadings(
  table: TableActor,
  screen: Screen,
  replay: Replay | undefined,
): Record<Exclude<Chart, 'match' | 'ship'>, Reading> & { match: MatchReading } {
  const { session } = useSession();
  // Any of these can move while the others stand still. The match and its ships move only with the referee.
  useSelector(session, (snapshot) => snapshot);
  const { placing, referee } = useSelector(table, (snapshot) => snapshot).children;
  useSelector(placing, (snapshot: unknown) => snapshot);
  const below = useSelector(referee, (snapshot: unknown) => snapshot) as {
    children: { match?: AnyActorRef };
  };
  const { match } = below.children;
  const isRemote = screen.presence !== undefined;
  const known = withNamesApart(screen);
  const shots = replay && replay.step < replay.lastStep ? replay.shots : undefined;
  return {
    session: readChart(trace, sessionMachine, session),
    table: readChart(trace, tableMachine, table),
    placing: readChart(trace, placingMachine, placing),
    referee: readChart(trace, refereeMachine, isRemote ? undefined : referee),
    connection: readChart(trace, connectionMachine, isRemote ? referee : undefined),
    match: match ? readMatch(trace, match, known, shots) : readReport(known, shots),
  };
}
