import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { CallProblem } from '../../rules/call-problem.ts';
import type { Dialler } from '../../stores/calls/dialler.ts';
import { Icon } from '../common/icon.tsx';
import { describeCallProblem } from './call-problem-text.ts';
import { SCREEN, WEAK_SIGNAL } from './icons.ts';

export interface CallNotice {
  text: string;
  picture: ReactElement;
  /** Only a problem has these. */
  detail?: string;
  dismiss?: () => void;
}

export function callNotices(dialler: Dialler): CallNotice[] {
  const { call, client } = dialler;
  if (!call || call.ending) return [];
  const { local } = call;
  const ofProblem = (problem: CallProblem, dismiss: () => void): CallNotice => {
    const { title: text, detail } = describeCallProblem(problem, client.server);
    return { text, detail, dismiss, picture: <Icon name="alert" /> };
  };
  return [
    call.isReconnecting && { text: msg('Reconnecting…'), picture: <span className="spinner" /> },
    !call.isReconnecting &&
      call.isPoor && { text: msg('Poor connection'), picture: <Icon path={WEAK_SIGNAL} /> },
    local.sending.screen && { text: msg('You’re sharing your screen'), picture: <Icon path={SCREEN} /> },
    dialler.isRefusingAnother && ofProblem({ kind: 'in-another-call' }, () => dialler.dismiss()),
    ...(['microphone', 'camera', 'screen'] as const).map((source) => {
      const problem = local.problems[source];
      return problem && ofProblem(problem, () => local.turnOff(source));
    }),
  ].flatMap((notice) => notice || []);
}

export const CallNotices = observer(({ dialler }: { dialler: Dialler }): ReactElement => (
  <div className="call-notices">
    {callNotices(dialler).map(({ text, detail, picture, dismiss }) => (
      <div key={text} className="call-notice" part={detail ? 'call-notice error' : 'call-notice'}>
        {picture}
        <p dir="auto">
          <b>{text}</b> {detail}
        </p>
        {dismiss && (
          <button type="button" aria-label={msg(str`Dismiss: ${text}`)} onClick={dismiss}>
            <Icon name="close" />
          </button>
        )}
      </div>
    ))}
  </div>
));
