import type { RefereeContext } from '../referee/context.js';
import { refereeMachine } from '../referee/referee.chart.js';
import type { AnyRefusal } from '../referee/refusal.js';
import type { Series } from '../referee/series.js';

/** What a referee tells its server: how the series stands, and the answer to any request in hand. */
export type Announcement = {
  readonly series: Series;
  readonly id?: number;
  readonly refusal?: AnyRefusal;
};

/** The referee as a server runs it. Its players trust what they are told, so what fails is taken back. */
export function serverReferee(hear: (announcement: Announcement) => void): typeof refereeMachine {
  const tell = ({ series, request }: RefereeContext, refusal?: AnyRefusal): void =>
    hear({ series, id: request?.id, refusal });
  return refereeMachine.provide({
    guards: { takesFailuresBack: () => true },
    actions: {
      announce: ({ context }) => tell(context),
      refuse: ({ context }, refusal) => tell(context, refusal),
    },
  });
}
