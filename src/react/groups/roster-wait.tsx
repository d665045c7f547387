import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactElement } from 'react';
import { ActionCode } from '../../rules/problem.ts';
import { Rosters } from '../../stores/rosters.ts';
import { Loading } from '../common/placeholder.tsx';
import { causeText } from '../kit/cause-text.ts';
import { LoadFailure } from '../people/load-failure.tsx';
import type { GroupProps } from './group-props.ts';

/** Says that the roster is on its way, or why it is missing or out of date. */
export const RosterWait = observer(({ session, conversationId }: GroupProps): ReactElement | undefined => {
  const source = session.feature(Rosters).of(conversationId);
  const title = msg('Couldn’t load the members');
  const detail = source.failure && causeText(source.failure);
  useEffect(() => {
    if (detail === undefined) return;
    const problem = { kind: 'failed', code: ActionCode.FetchGroup, title, detail } as const;
    session.emit({ type: 'problem', problem, conversationId });
  }, [session, conversationId, title, detail]);

  if (detail === undefined)
    return source.roster ? undefined : <Loading label={msg('Loading the members…')} />;
  return <LoadFailure title={title} of={source} />;
});
