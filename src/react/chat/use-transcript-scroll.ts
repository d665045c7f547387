import { useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { RowWindow } from './row-window.ts';
import { useSeeking } from './use-seeking.ts';

/** This close to the end counts as being there. */
const AT_END_PX = 24;
/** Older messages are fetched while the top is still this far away. */
const LOAD_AHEAD_PX = 600;

export interface TranscriptScroll {
  scrollerRef: RefObject<HTMLDivElement | null>;
  list: RowWindow;
  onScroll: () => void;
  /** To be called when anything changes height. */
  settle: () => void;
  jumpToNewest: () => void;
}

/** At the newest message the transcript stays there. Anywhere else, the line being read stays put. */
export function useTranscriptScroll(pane: ChatPane): TranscriptScroll {
  const scrollerRef = useRef<HTMLDivElement>(null);
  const [list] = useState(() => new RowWindow(() => pane.isAtNewest));
  const lastTop = useRef(0);

  function settle(): void {
    const scroller = scrollerRef.current;
    if (!scroller?.clientHeight) return;
    if (pane.isAtNewest) lastTop.current = scroller.scrollTop = scroller.scrollHeight - scroller.clientHeight;
    const isNearTop = pane.isAtNewest
      ? lastTop.current === 0
      : scroller.scrollTop - list.offsetOf(0) < LOAD_AHEAD_PX;
    if (isNearTop && !pane.reading.sought) pane.conversation?.history?.loadOlder();
  }

  function onScroll(): void {
    const scroller = scrollerRef.current;
    if (!scroller?.clientHeight) return;
    if (pane.reading.sought) return list.scrolled();
    if (list.wasPushed) list.hold();
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const isAtEnd = scrollHeight - scrollTop - clientHeight <= AT_END_PX;
    // Content that grows also moves the end away. Only a scroll upwards means that the reader has left it.
    const isAtNewest = isAtEnd || (pane.isAtNewest && scrollTop >= lastTop.current - 1);
    if (!isAtEnd || scrollTop > lastTop.current) lastTop.current = scrollTop;
    if (isAtNewest !== pane.isAtNewest) pane.update({ isAtNewest });
    list.scrolled();
    pane.conversation?.rememberPlace(isAtNewest ? undefined : list.place);
    if (!isAtNewest) settle();
  }

  function jumpToNewest(): void {
    pane.reading.seek(undefined);
    pane.update({ isAtNewest: true });
    settle();
  }

  const restore = useEffectEvent(() => {
    const place = pane.conversation?.scrollPlace;
    const isKnown = place !== undefined && list.heights.indexOf(place.rowKey) >= 0;
    pane.update({ isAtNewest: !isKnown });
    if (isKnown) list.goTo(place);
  });
  useLayoutEffect(() => restore(), []);

  useSeeking(pane, scrollerRef, list, onScroll);

  return { scrollerRef, list, onScroll, settle, jumpToNewest };
}
