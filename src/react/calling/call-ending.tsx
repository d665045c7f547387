import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useEffect, useRef, type ReactElement } from 'react';
import type { Ending } from '../../stores/calls/active-call.ts';
import type { Dialler } from '../../stores/calls/dialler.ts';
import { Icon } from '../common/icon.tsx';
import { clockTime, endingText } from './call-text.ts';
import { CallAvatar, type Face } from './call-tile.tsx';

/** An ending that is no news puts itself away after this long, unless the user is reaching for a button. */
const LINGER_MS = 4000;
const ORDINARY: Ending['reason'][] = ['hung-up', 'cancelled', 'elsewhere'];

interface CallEndingProps {
  dialler: Dialler;
  ending: Ending;
  callee: Face;
}

export const CallEnding = observer(({ dialler, ending, callee }: CallEndingProps): ReactElement => {
  const { clock, server } = dialler.client;
  const { reason, problem, durationMs } = ending;
  const { title, detail } = endingText(ending, server);
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!ORDINARY.includes(reason)) return undefined;
    let cancel = clock.after(LINGER_MS, function leave() {
      if (buttons.current?.matches(':has(:focus-visible)')) cancel = clock.after(LINGER_MS, leave);
      else dialler.dismiss();
    });
    return () => cancel();
  }, [clock, dialler, reason]);
  const isHopeless = problem?.kind === 'insecure-page' || problem?.kind === 'unsupported-browser';
  const isGoingOn = dialler.client.session?.conversations.find(callee.id)?.summary?.call !== undefined;
  const again = isGoingOn && callee.group ? msg('Join again') : msg('Call again');
  return (
    <div className="placeholder call-ending" part={problem ? 'call-ending error' : 'call-ending'}>
      {problem ? (
        <span className="emblem">
          <Icon name="alert" />
        </span>
      ) : (
        <CallAvatar {...callee} />
      )}
      <strong dir="auto">{title}</strong>
      {detail && <p dir="auto">{detail}</p>}
      {durationMs > 0 && <p part="call-duration">{clockTime(durationMs)}</p>}
      <div ref={buttons} className="buttons">
        {!isHopeless && !['elsewhere', 'removed'].includes(reason) && (
          <button type="button" className="button primary" part="call-again" onClick={() => dialler.redial()}>
            {problem ? msg('Try again') : again}
          </button>
        )}
        <button type="button" className="button" part="call-close" onClick={() => dialler.dismiss()}>
          {msg('Close')}
        </button>
      </div>
    </div>
  );
});
