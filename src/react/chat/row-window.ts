import { flushSync } from 'react-dom';
import type { ScrollPlace } from '../../stores/conversation.ts';
import type { Row } from '../../stores/rows.ts';
import { RowHeights } from './row-heights.ts';
import { TouchGlide } from './touch-glide.ts';

/** Rows this far beyond each edge are drawn, so that a quick scroll shows no blank. */
const OVERSCAN_PX = 900;

export interface Span {
  start: number;
  end: number;
}

/**
 * Which of the transcript's rows are on the page, and the place that it holds while rows come, go and grow.
 * They stand in the normal flow, so a new message is laid out once and needs one frame.
 */
export class RowWindow {
  readonly heights = new RowHeights();
  /** The top row in view. Undefined while there are no rows. */
  place: ScrollPlace | undefined;
  private redraw = (): void => undefined;
  private onResize = (): void => undefined;
  private drawn: Span = { start: 0, end: 0 };
  private list: HTMLElement | undefined;
  private glide: TouchGlide | undefined;
  private viewport = 0;
  /** The first paint does not wait for rows that are out of sight. */
  private drawsAhead = false;
  /** How often rows have been added at the end since the last frame. */
  private additions = 0;
  /** The scroller's `scrollTop` when the place was last noted. */
  private notedTop = 0;
  /** How far the list is moved from where it belongs, in place of a scroll that has to wait. */
  private skew = 0;
  /** Newly on the page. The height that one had before may be that of another width. */
  private readonly unmeasured = new Set<HTMLElement>();
  private readonly sizes = new ResizeObserver((entries) => {
    this.additions = 0;
    if (!this.list?.offsetParent) return;
    for (const { target, contentRect } of entries) {
      const key = (target as HTMLElement).dataset.row;
      if (key !== undefined) this.heights.measured(key, contentRect.height);
    }
    this.hold();
    this.onResize();
    if (!this.drawsAhead && this.drawn.end > 0) setTimeout(() => this.drawAhead());
  });

  constructor(private readonly isAtNewest: () => boolean) {}

  /** More has come than one frame can show, so the layout waits for that frame, which measures the new rows. */
  get isInBurst(): boolean {
    return this.additions > 1 && this.isAtNewest();
  }

  /** The end has come up and taken the scroll with it, which is not the reader's doing. */
  get wasPushed(): boolean {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = this.list?.parentElement ?? {};
    return !this.isAtNewest() && scrollTop < this.notedTop && scrollTop >= scrollHeight - clientHeight - 1;
  }

  readonly listRef = (list: HTMLElement | null): (() => void) | undefined => {
    const scroller = list?.parentElement;
    if (!scroller) return undefined;
    this.list = list;
    this.glide = new TouchGlide(scroller, () => this.hold());
    this.sizes.observe(scroller);
    return () => {
      this.list = undefined;
      this.glide?.dispose();
      this.sizes.disconnect();
    };
  };

  readonly rowRef = (row: HTMLElement | null): (() => void) | undefined => {
    if (!row) return undefined;
    this.sizes.observe(row);
    this.unmeasured.add(row);
    return () => {
      this.sizes.unobserve(row);
      this.unmeasured.delete(row);
    };
  };

  attach(redraw: () => void, onResize: () => void): void {
    this.redraw = redraw;
    this.onResize = onResize;
  }

  /** The rows to draw now. */
  choose(rows: readonly Row[]): Span {
    const last = this.heights.rows.at(-1);
    if (last && last === rows.at(-2) && this.isAtNewest()) this.additions++;
    this.heights.setRows(rows);
    return (this.drawn = this.spanWith(OVERSCAN_PX));
  }

  /** The `scrollTop` that puts this row at the top. */
  offsetOf(index: number): number {
    return this.heights.topOf(index) + this.skew;
  }

  /** Measures new rows, and undoes whatever has moved the place. To be called before each paint of a change. */
  hold(): void {
    const { list, heights } = this;
    const scroller = list?.parentElement;
    if (!list || !scroller) return;
    // In a hidden box nothing can be measured, and the frame that shows it must find rows.
    if (!scroller.clientHeight) return this.drawAhead();
    this.viewport = scroller.clientHeight;
    const { wasPushed } = this;
    // A rectangle would be scaled with the host page, and `offsetHeight` is rounded.
    for (const row of wasPushed ? (list.children as Iterable<HTMLElement>) : this.unmeasured)
      heights.measured(row.dataset.row ?? '', parseFloat(getComputedStyle(row).height) || 0);
    this.unmeasured.clear();
    const wanted = this.isAtNewest() ? undefined : this.topOfPlace();
    const { scrollTop } = scroller;
    if (wanted === undefined) {
      this.setSkew(0);
      this.notePlace(scrollTop);
    } else {
      // The reader may have scrolled since the last event.
      const top = wanted + (wasPushed ? 0 : scrollTop - this.notedTop);
      this.setSkew(this.glide?.isUnderWay ? scrollTop - top : 0);
      if (Math.abs(top + this.skew - scrollTop) >= 0.5) scroller.scrollTop = top + this.skew;
      if (this.place) this.place = { ...this.place, offset: this.place.offset + top - wanted };
      this.notedTop = scroller.scrollTop;
    }
    if (this.lacksRows(OVERSCAN_PX / 2)) this.redraw();
  }

  scrolled(): void {
    const scrollTop = this.list?.parentElement?.scrollTop ?? 0;
    if (scrollTop !== this.notedTop) this.notePlace(scrollTop);
    if (this.lacksRows(OVERSCAN_PX * 0.75)) flushSync(this.redraw);
  }

  goTo(place: ScrollPlace): void {
    this.place = place;
    this.notedTop = this.list?.parentElement?.scrollTop ?? 0;
    this.hold();
    this.redraw();
  }

  /** Scrolls no further than it takes to show the row. */
  reveal(index: number): void {
    const rowKey = this.heights.rows[index]?.key ?? '';
    const top = this.offsetOf(index) - this.notedTop;
    const room = (): number => this.viewport - this.offsetOf(index + 1) + this.offsetOf(index);
    if (top >= 0 && top <= room()) return;
    flushSync(() => this.goTo({ rowKey, offset: 0 }));
    if (top > 0) flushSync(() => this.goTo({ rowKey, offset: -Math.max(room(), 0) }));
  }

  private drawAhead(): void {
    if (this.drawsAhead) return;
    this.drawsAhead = true;
    this.redraw();
  }

  private topOfPlace(): number | undefined {
    const { place, heights } = this;
    const index = place ? heights.indexOf(place.rowKey) : -1;
    return place && index >= 0 ? heights.topOf(index) + place.offset : undefined;
  }

  private notePlace(scrollTop: number): void {
    const index = this.heights.indexAt(scrollTop - this.skew);
    const rowKey = this.heights.rows[index]?.key;
    this.place = rowKey === undefined ? undefined : { rowKey, offset: scrollTop - this.offsetOf(index) };
    this.notedTop = scrollTop;
  }

  private setSkew(skew: number): void {
    if (skew !== this.skew) this.list?.style.setProperty('margin-top', `${(this.skew = skew)}px`);
  }

  private spanWith(wanted: number): Span {
    const { heights, viewport } = this;
    const margin = this.drawsAhead || !this.isAtNewest() ? wanted : 0;
    const top = this.isAtNewest() ? heights.total - viewport : (this.topOfPlace() ?? this.notedTop);
    const end = Math.min(heights.indexAt(top + viewport + margin) + 1, heights.rows.length);
    return { start: heights.indexAt(top - margin), end };
  }

  private lacksRows(margin: number): boolean {
    const { start, end } = this.spanWith(margin);
    return start < this.drawn.start || end > this.drawn.end;
  }
}
