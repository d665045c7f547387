import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { use, type ReactElement, type ReactNode } from 'react';
import { fileNameOf } from '../../rules/file-name.ts';
import { isGuestId, isThreadId } from '../../rules/ids.ts';
import { hasEditMarker, typedText } from '../../rules/markup.ts';
import { CALL_TYPE, isCardType, isSystemLine, RECORDING_TYPE } from '../../rules/message.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import type { OutboxItem } from '../../stores/outbox.ts';
import type { Row } from '../../stores/rows.ts';
import { Avatar } from '../common/avatar.tsx';
import { fullDate, timeOfDay } from '../common/dates.ts';
import { Icon } from '../common/icon.tsx';
import { standInText } from '../common/stand-in-text.ts';
import { FileFailure, FileView, ViewImage } from './file-views.ts';
import { refusalText } from '../language.ts';
import {
  ActivityText,
  CallLineView,
  CardsView,
  Extras,
  MojiView,
  RecordingView,
  SeenBy,
} from './on-demand.ts';
import { RichText } from './rich-text.tsx';
import { sendFiles } from './send-files.ts';

/** A first look, so that the code for pictures is fetched only where there may be one. */
const MAY_SHOW_PICTURES = /\.(?:png|jpe?g|gif)/i;

interface MessageRowProps {
  pane: ChatPane;
  row: Row;
  /** The day's name, if this is its first message. */
  day: string | undefined;
  /** The line above the very first message. */
  welcome: string | undefined;
  isFirstNew: boolean;
  startsGroup: boolean;
  endsGroup: boolean;
}

function Failure({ pane, item }: { pane: ChatPane; item: OutboxItem }): ReactElement {
  return (
    <div className="meta failure" role="alert">
      <span>
        {msg('Not sent.')} {item.refusal && refusalText(item.refusal)}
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

const Meta = observer(({ pane, row, endsGroup }: MessageRowProps): ReactElement => {
  const { isMine, status, time, body, stored } = row;
  const { seenUpTo = 0, isGroup } = pane.conversation ?? {};
  const isEdited = (body.isEdited || hasEditMarker(body)) && !standInText(body);
  const showsReceipts = pane.client.session?.policy?.readReceiptsEnabledType !== 'None';
  const isSeen = showsReceipts && status === 'sent' && time <= seenUpTo;
  const isLastSeen = isSeen && time === seenUpTo;
  const sent = isSeen ? msg('Seen') : msg('Sent');
  const words = status === 'sent' ? sent : msg('Sending…');
  // Inside a group the line is kept for screen readers alone.
  return (
    <div className={endsGroup || isEdited || isLastSeen || stored?.isPinned ? 'meta' : 'hidden-text'}>
      <bdi className={isMine || isGroup ? 'hidden-text' : 'sender one-line'}>
        {isMine ? msg('You') : row.senderName}
      </bdi>
      {stored?.isPinned && <span>{msg('Pinned')}</span>}
      {isEdited && <span>{stored?.editedBy ? msg('Edited by an admin') : msg('Edited')}</span>}
      <time dir="auto" part="message-time" dateTime={new Date(time).toISOString()}>
        {timeOfDay(time)}
      </time>
      {isMine && (
        <span className="status" part={isSeen ? 'seen' : undefined}>
          <Icon name={status === 'sent' ? 'check' : 'clock'} />
          {isGroup && isLastSeen ? <SeenBy pane={pane} /> : words}
        </span>
      )}
    </div>
  );
});

const Bubble = observer((props: MessageRowProps): ReactElement => {
  const { pane, row, startsGroup, endsGroup } = props;
  const { isMine, senderId, body, stored } = row;
  const isInGroup = isThreadId(pane.conversationId ?? '');
  const isCompact = pane.options.variant === 'compact';
  const kind = `message ${isMine ? 'outgoing' : 'incoming'} ${row.status}`;
  const isRecording = body.type === RECORDING_TYPE && !body.isDeleted;
  const isCard = isCardType(body.type) && !body.isDeleted;
  const isMoji = body.type === 'RichText/Media_FlikMsg' && !body.isDeleted;
  const fileName = row.unsent?.isUpload ? typedText(body) : fileNameOf(body);
  const isFile = fileName !== undefined && !body.isDeleted;
  const Failed = isFile ? FileFailure : Failure;
  const standIn = isRecording || isMoji ? undefined : standInText(body);
  const name = isMine ? pane.client.session?.user.displayName : row.senderName;
  return (
    <article
      className={`${kind}${startsGroup ? ' first' : ''}`}
      part={kind}
      data-key={row.key}
      tabIndex={-1}
      aria-busy={row.status === 'streaming' || undefined}
    >
      {(isCompact ? startsGroup : !isMine && endsGroup) && (
        <Avatar id={senderId} name={name} url={isMine || isInGroup ? undefined : pane.options.avatarUrl} />
      )}
      {startsGroup && (isCompact || (isInGroup && !isMine)) && (
        <div className="meta byline" part="sender">
          <bdi className="sender one-line">{name}</bdi>
          {!isMine && isGuestId(senderId) && <span>{msg('Guest')}</span>}
          {isCompact && <bdi>{timeOfDay(row.time)}</bdi>}
        </div>
      )}
      {isCard && stored ? (
        <CardsView pane={pane} message={stored} />
      ) : isMoji ? (
        <MojiView pane={pane} body={body} />
      ) : (
        <div
          className={standIn ? 'bubble stand-in' : 'bubble text'}
          part="message-text"
          dir={isFile ? undefined : 'auto'}
          title={fullDate(row.time)}
          data-file={fileName}
        >
          {isFile ? (
            <FileView pane={pane} row={row} onView={use(ViewImage)} />
          ) : isRecording ? (
            <RecordingView content={body.content} />
          ) : (
            (standIn ?? <RichText pane={pane} body={body} />)
          )}
        </div>
      )}
      {stored &&
        !standIn &&
        !isRecording &&
        (stored.reactions?.[0] ||
          stored.images ||
          (!isFile && (pane.conversation?.hasTranslations || MAY_SHOW_PICTURES.test(body.content)))) && (
          <Extras pane={pane} message={stored} />
        )}
      {row.status === 'failed' && row.unsent ? (
        <Failed pane={pane} item={row.unsent} send={sendFiles} />
      ) : (
        <Meta {...props} />
      )}
    </article>
  );
});

export const MessageRow = observer((props: MessageRowProps): ReactElement => {
  const { pane, row, welcome, day, isFirstNew } = props;
  const SystemLine = row.body.type === CALL_TYPE ? CallLineView : ActivityText;
  const line = (part: string, words: string | false | undefined): ReactNode =>
    words && (
      <div className={part === 'welcome' ? 'aside' : `day ${part}`} part={part} dir="auto">
        {words}
      </div>
    );
  return (
    <>
      {line('welcome', welcome)}
      {line('day', day)}
      {line('unread-splitter', isFirstNew && msg('New messages'))}
      {row.stored && isSystemLine(row.stored) ? (
        <div className="aside" part="system-message" data-key={row.key} tabIndex={-1}>
          <SystemLine
            message={row.stored}
            isFirst={!!welcome && !pane.conversation?.summary?.visibleFrom}
            myId={pane.client.session?.user.id ?? ''}
            isGroup={isThreadId(pane.conversationId ?? '')}
          />
        </div>
      ) : (
        <Bubble {...props} />
      )}
    </>
  );
});
