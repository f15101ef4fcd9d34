import type { JSX } from 'react';
import { formatLink } from '../../connection/link.js';
import { presetOf } from '../../domain/rules.js';
import type { RemoteEntry } from '../../storage/entry.js';
import type { Screen } from '../../table/screen.js';
import { capitalised, describeFleet, describeRules } from '../../table/words.js';
import { Heading, useSession } from '../ui/controls.js';
import { Field } from '../ui/fields.js';
import { namesApart, withNamesApart, Words } from '../ui/Words.js';
import { useChoices } from './choices.js';
import { Curtain, Seascape } from './Curtain.js';

/** What the person who follows the link sees. */
export function Invited({
  match,
  problem,
  isJoining,
}: {
  match: RemoteEntry;
  isJoining: boolean;
  problem: string | null;
}): JSX.Element {
  const { press } = useSession();
  const { names, rules } = match.summary;
  const [{ p1: name }, change] = useChoices();
  return (
    <form
      className="card curtain"
      onSubmit={(event) => {
        event.preventDefault();
        const guest = { name: name.trim() || undefined };
        press({ type: 'OPEN', source: { from: 'link', link: formatLink(match), guest } });
      }}
    >
      <Seascape />
      <Heading>{`${namesApart(names).p1} invites you to a match`}</Heading>
      {rules && (
        <p className="terms">{`${capitalised(presetOf(rules) ?? 'custom rules')}: ${describeFleet(rules)}. Board ${describeRules(rules)}.`}</p>
      )}
      <div className="fields">
        <Field
          label="Your name"
          value={name}
          placeholder="Player 2"
          onChange={(p1) => change({ p1 })}
        />
      </div>
      <p className="refusal" role="alert">
        <Words>{problem}</Words>
      </p>
      <div className="buttons">
        <button type="button" onClick={() => press({ type: 'LEAVE' })}>
          Not now
        </button>
        <button className="primary" aria-disabled={isJoining || undefined}>
          <Words>{isJoining ? 'Joining…' : 'Join'}</Words>
        </button>
      </div>
    </form>
  );
}

/** What the host and the link show of a match that was given up before anyone joined it. */
export function Withdrawn({ screen }: { screen: Screen }): JSX.Element {
  const { press } = useSession();
  const { name } = withNamesApart(screen).view.players.p1;
  const text =
    screen.seats.p1 === 'here'
      ? 'Nobody had joined, so nobody has lost. Whoever opens the link is told.'
      : `${name} called this match off before anyone had joined. To play, ask for a new link.`;
  return (
    <Curtain title="The invitation was withdrawn" text={text}>
      <button className="primary" onClick={() => press({ type: 'LEAVE' })}>
        Done
      </button>
    </Curtain>
  );
}
