import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import { Virtualizer } from 'virtua';
import { areGrouped, startsDay } from '../../rules/grouping.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import type { Row } from '../../stores/rows.ts';
import { Avatar } from '../common/avatar.tsx';
import { dayName } from '../common/dates.ts';
import { Icon } from '../common/icon.tsx';
import { MessageRow } from './message-row.tsx';
import { useTranscriptScroll } from './use-transcript-scroll.ts';

/** Rows this far beyond each edge are drawn, so that a quick scroll shows no blank. */
const OVERSCAN_PX = 900;

/** A failed message has a line of its own below it, so the next one starts afresh. */
function standTogether(earlier: Row | undefined, later: Row | undefined): boolean {
  return areGrouped(earlier, later) && earlier?.status !== 'failed';
}

function Typing({ id, names }: { id: string; names: string[] }): ReactElement {
  return (
    <div className="message incoming first typing" part="typing" aria-live="off">
      <Avatar id={id} name={names[0]} />
      <div className="bubble">
        <i />
        <i />
        <i />
        <span className="hidden-text">{msg(str`${names.join(', ')} is typing`)}</span>
      </div>
    </div>
  );
}

const OlderStatus = observer(({ pane }: { pane: ChatPane }): ReactElement | undefined => {
  const history = pane.conversation?.history;
  if (pane.isAtNewest || !history?.isLoading || pane.client.session?.isReconnecting) return undefined;
  return (
    <output className="notices">
      <span className="notice">
        <span className="spinner" />
        {msg('Loading earlier messages…')}
      </span>
    </output>
  );
});

export const Transcript = observer(
  ({ pane, empty }: { pane: ChatPane; empty?: ReactElement }): ReactElement => {
    const { rows, conversation, isAtNewest } = pane;
    const { today } = pane.client.page;
    const typists = conversation?.typists.names ?? [];
    const unread = conversation?.unreadCount ?? 0;
    const { scrollerRef, listRef, isPrepending, onScroll, settle, jumpToNewest } = useTranscriptScroll(
      pane,
      rows,
    );
    return (
      <>
        <OlderStatus pane={pane} />
        {/* Rows also come and go as the reader scrolls, and those are not news. */}
        <div
          ref={scrollerRef}
          className="scroller transcript"
          part="transcript"
          role="log"
          aria-label={msg('Messages')}
          aria-live={isAtNewest ? 'polite' : 'off'}
          tabIndex={0}
          onScroll={onScroll}
        >
          {empty}
          <Virtualizer
            ref={listRef}
            data={rows}
            shift={isPrepending}
            bufferSize={OVERSCAN_PX}
            onResize={settle}
          >
            {(row, index) => (
              <MessageRow
                key={row.key}
                pane={pane}
                row={row}
                day={startsDay(rows[index - 1], row) ? dayName(row.time, today, 'long') : undefined}
                startsGroup={!standTogether(rows[index - 1], row)}
                endsGroup={!standTogether(row, rows[index + 1])}
              />
            )}
          </Virtualizer>
          {conversation && typists.length > 0 && <Typing id={conversation.id} names={typists} />}
        </div>
        {!isAtNewest && (
          <button type="button" className="jump" part="jump" onClick={jumpToNewest}>
            <Icon name="down" />
            {unread > 0 ? (
              msg('New messages')
            ) : (
              <span className="hidden-text">{msg('Jump to the newest message')}</span>
            )}
          </button>
        )}
      </>
    );
  },
);
