import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { ActiveCall } from '../../stores/calls/active-call.ts';
import type { Dialler } from '../../stores/calls/dialler.ts';
import { callNotices } from './call-notices.tsx';
import { endingText, phaseText } from './call-text.ts';

function comingsAndGoings({ view, leg }: ActiveCall): string[] {
  return (view?.parties ?? []).flatMap(({ name, state, legId, sending }) => {
    if (legId === leg.legId) return [];
    const presence =
      state === 'joined' ? msg(str`${name} joined`) : state === 'left' && msg(str`${name} left`);
    const lines = [view?.isGroup && presence, sending.screen && msg(str`${name} is sharing their screen`)];
    return lines.flatMap((line) => line || []);
  });
}

function sentences(dialler: Dialler): string[] {
  const { call, ending, client } = dialler;
  if (!dialler.isShown) return [];
  if (ending) return [Object.values(endingText(ending, client.server)).filter(Boolean).join('. ')];
  const notices = callNotices(dialler).map(({ text, detail }) => (detail ? `${text}. ${detail}` : text));
  return [phaseText(call), ...notices, ...(call ? comingsAndGoings(call) : [])];
}

/** The view's one live region. A screen reader says each sentence as it is added, and never the timer. */
export const CallVoice = observer(({ dialler }: { dialler: Dialler }): ReactElement => (
  <output className="hidden-text" aria-atomic="false">
    {Array.from(new Set(sentences(dialler)), (sentence) => (
      <p key={sentence}>{sentence}</p>
    ))}
  </output>
));
