import { msg } from '@lit/localize';
import { memo, type ReactElement } from 'react';
import type { ChatPane } from '../../stores/chat-pane.ts';
import type { OutboxItem } from '../../stores/outbox.ts';
import type { Row } from '../../stores/rows.ts';
import { Avatar } from '../common/avatar.tsx';
import { fullDate, timeOfDay } from '../common/dates.ts';
import { Icon } from '../common/icon.tsx';
import { standInText } from '../common/stand-in-text.ts';
import { RichText } from './rich-text.tsx';

interface MessageRowProps {
  pane: ChatPane;
  row: Row;
  /** The day's name, if this is its first message. */
  day: string | undefined;
  startsGroup: boolean;
  endsGroup: boolean;
}

function Failure({ pane, item }: { pane: ChatPane; item: OutboxItem }): ReactElement {
  return (
    <div className="meta failure" role="alert">
      <span>
        {msg('Not sent.')} {item.refusal}
      </span>
      <button type="button" className="link" part="retry" onClick={() => pane.retry(item)}>
        {msg('Retry')}
      </button>
      <button type="button" className="link" onClick={() => pane.discard(item)}>
        {msg('Delete')}
      </button>
    </div>
  );
}

function Meta({ row, endsGroup }: Pick<MessageRowProps, 'row' | 'endsGroup'>): ReactElement {
  const { isMine, status, time, body } = row;
  const isEdited = body.isEdited && !body.isDeleted;
  // Inside a group the line is kept for screen readers alone.
  return (
    <div className={endsGroup || isEdited ? 'meta' : 'hidden-text'}>
      {isMine ? (
        <span className="hidden-text">{msg('You')}</span>
      ) : (
        <bdi className="sender one-line">{row.senderName}</bdi>
      )}
      {isEdited && <span>{msg('Edited')}</span>}
      <time dir="auto" part="message-time" dateTime={new Date(time).toISOString()}>
        {timeOfDay(time)}
      </time>
      {isMine && (
        <span className="status">
          <Icon name={status === 'sent' ? 'check' : 'clock'} />
          {status === 'sent' ? msg('Sent') : msg('Sending…')}
        </span>
      )}
    </div>
  );
}

export const MessageRow = memo(
  ({ pane, row, day, startsGroup, endsGroup }: MessageRowProps): ReactElement => {
    const direction = row.isMine ? 'outgoing' : 'incoming';
    const standIn = standInText(row.body);
    const classes = ['message', direction, row.status, startsGroup && 'first', endsGroup && 'last'];
    return (
      <>
        {day && (
          <div className="day" part="day">
            {day}
          </div>
        )}
        <div
          className={classes.filter(Boolean).join(' ')}
          part={`message ${direction} ${row.status}`}
          aria-live={row.isMine ? 'off' : undefined}
        >
          {!row.isMine && endsGroup && <Avatar id={row.senderId} name={row.senderName} />}
          <div
            className={standIn ? 'bubble stand-in' : 'bubble text'}
            part="message-text"
            dir="auto"
            title={fullDate(row.time)}
          >
            {standIn ?? <RichText body={row.body} />}
          </div>
          {row.status === 'failed' && row.unsent ? (
            <Failure pane={pane} item={row.unsent} />
          ) : (
            <Meta row={row} endsGroup={endsGroup} />
          )}
        </div>
      </>
    );
  },
);
