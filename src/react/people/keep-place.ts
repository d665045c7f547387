import { Component, type RefObject } from 'react';
import type { VirtualizerHandle } from 'virtua';

interface KeepPlaceProps {
  rows: readonly { id: string }[];
  scroller: RefObject<HTMLElement | null>;
  list: RefObject<VirtualizerHandle | null>;
}

export function focusTabStop(within: HTMLElement | null): void {
  within?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
}

/**
 * When a list's rows change order, this keeps the reader's place and the focus, which React gives back
 * only outside a shadow root. It is a class because no hook runs just before the DOM changes.
 */
export class KeepPlace extends Component<KeepPlaceProps> {
  override getSnapshotBeforeUpdate(): boolean {
    return this.hasFocus();
  }

  override componentDidUpdate(before: KeepPlaceProps, _state: unknown, hadFocus: boolean): void {
    const { rows, scroller, list } = this.props;
    const [element, handle] = [scroller.current, list.current];
    if (hadFocus && !this.hasFocus()) focusTabStop(element);
    if (rows === before.rows || !element || !handle || handle.scrollOffset <= 0) return;
    const top = handle.findItemIndex(element.scrollTop);
    // The top row may be the very one that has moved away, so the next has a say too.
    const [shift] = [top, top + 1]
      .flatMap((was) => {
        const now = rows.findIndex(({ id }) => id === before.rows[was]?.id);
        return now < 0 ? [] : handle.getItemOffset(now) - handle.getItemOffset(was);
      })
      .toSorted((a, b) => Math.abs(a) - Math.abs(b));
    if (shift) element.scrollTop += shift;
  }

  override render(): undefined {
    return undefined;
  }

  private hasFocus(): boolean {
    const element = this.props.scroller.current;
    return element?.contains((element.getRootNode() as ShadowRoot).activeElement) ?? false;
  }
}
