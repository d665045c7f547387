import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useState, type ReactElement } from 'react';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { Pins } from '../../stores/pins.ts';
import { Icon } from '../common/icon.tsx';
import { useStyles } from '../common/use-styles.ts';
import { ICONS } from './icons.ts';
import { messageLine } from './message-line.ts';
import styles from './pinned-bar.css';

/** Shows the newest pinned message. Each click goes to the one shown, and shows the one before it. */
export const PinnedBar = observer(({ pane }: { pane: ChatPane }): ReactElement => {
  useStyles(styles);
  const [clicks, setClicks] = useState(0);
  const pins = pane.client.session?.feature(Pins).of(pane.conversationId ?? '') ?? [];
  const index = clicks % pins.length;
  const message = pins[index];
  return (
    <button
      type="button"
      className="pinned-bar"
      part="pinned"
      onClick={() => {
        if (message) pane.reading.seek({ messageId: message.id });
        setClicks(message ? index + 1 : 0);
      }}
    >
      <Icon path={ICONS.pin} />
      <strong>{pins.length > 1 ? msg(str`Pinned ${index + 1} of ${pins.length}`) : msg('Pinned')}</strong>
      <span className="one-line">
        <bdi>{message && messageLine(message)}</bdi>
      </span>
    </button>
  );
});
