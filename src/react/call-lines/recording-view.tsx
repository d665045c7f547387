import { msg, str } from '@lit/localize';
import { createElement, useState, type ReactElement } from 'react';
import { parseRecording } from '../../rules/recording.ts';
import { Icon } from '../common/icon.tsx';
import { useStyles } from '../common/use-styles.ts';
import styles from './call-lines.css';

const PLAY = 'M8.5 5.5v13l10-6.5z';

/** The button that had the focus has gone. */
function takeFocus(video: HTMLVideoElement | null): void {
  video?.focus({ preventScroll: true });
}

/** Nothing is fetched before the click, since that would tell its host who read the message. */
export function RecordingView({ content }: { content: string }): ReactElement {
  useStyles(styles);
  const [state, setState] = useState<'waiting' | 'playing' | 'broken'>('waiting');
  const recording = parseRecording(content);
  if (!recording) return <i>{msg('This kind of message can’t be shown here')}</i>;
  const title = recording.title || msg('Call recording');
  const { host } = new URL(recording.uri);
  if (state === 'playing') {
    // A recording comes with no captions to offer, which is what the linter asks of this tag in JSX.
    return createElement('video', {
      className: 'recording',
      part: 'recording',
      src: recording.uri,
      controls: true,
      autoPlay: true,
      playsInline: true,
      'aria-label': title,
      ref: takeFocus,
      onError: () => setState('broken'),
    });
  }
  return (
    <button
      type="button"
      className="recording-offer"
      part="play-recording"
      onClick={() => setState('playing')}
    >
      <Icon path={PLAY} />
      <strong dir="auto">{title}</strong>
      <small>
        {state === 'broken' ? msg('It couldn’t be played. Try again') : msg(str`Play from ${host}`)}
      </small>
    </button>
  );
}
