import { useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import { useStyles } from '../common/use-styles.ts';
import { focusTabStop, KeepPlace } from './keep-place.ts';
import styles from './rows.css';

/** `onNearEnd` is called while the end is still this far away. */
const NEAR_END_PX = 1500;
const PAGE_ROWS = 8;

export interface Row {
  id: string;
  /** It has no control, so the arrow keys pass over it. */
  isHeading?: boolean;
}

interface RowListProps<T> {
  label: string;
  rows: readonly T[];
  onNearEnd?: () => void;
  /** Draws a row, whose first button takes `tabIndex`. */
  children: (row: T, tabIndex: number) => ReactElement;
}

/** A row that is drawn by a function of its own, for lists that mix several kinds. */
export interface DrawnRow extends Row {
  draw(tabIndex: number): ReactElement;
}

function moveWithinRow({ key, target, currentTarget }: KeyboardEvent<HTMLElement>): boolean {
  if (key !== 'ArrowLeft' && key !== 'ArrowRight') return false;
  const buttons = [...((target as Element).closest('[data-row]')?.querySelectorAll('button') ?? [])];
  const step = (key === 'ArrowRight') === currentTarget.matches(':dir(rtl)') ? -1 : 1;
  buttons[buttons.indexOf(target as HTMLButtonElement) + step]?.focus();
  return true;
}

/** A list of any length that draws only what is near the screen. It is one tab stop, and the arrow keys move in it. */
export function RowList<T extends Row>({ label, rows, onNearEnd, children }: RowListProps<T>): ReactElement {
  useStyles(styles);
  const scroller = useRef<HTMLElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const isMoving = useRef(false);
  const [visited, setVisited] = useState<{ id: string; index: number }>();

  const isStop = (row: T): boolean => !row.isHeading;
  function stopNear(index: number, step: number): number {
    const after = rows.findIndex((row, at) => at >= index && isStop(row));
    const before = rows.findLastIndex((row, at) => at <= index && isStop(row));
    return (step > 0 && after >= 0) || before < 0 ? after : before;
  }
  const found = visited ? rows.findIndex(({ id }) => id === visited.id) : -1;
  const current = found >= 0 ? found : stopNear(visited?.index ?? 0, 1);

  function checkEnd(): void {
    const { scrollSize = Infinity, scrollOffset = 0, viewportSize = 0 } = list.current ?? {};
    if (scrollSize - scrollOffset - viewportSize < NEAR_END_PX) onNearEnd?.();
  }

  useLayoutEffect(() => {
    if (isMoving.current) focusTabStop(scroller.current);
    isMoving.current = false;
    checkEnd();
  });

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.altKey || event.metaKey) return;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS };
    const step = new Map(Object.entries({ ...steps, End: Infinity, Home: -Infinity })).get(event.key);
    if (step === undefined && !moveWithinRow(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (step === undefined) return;
    const index = stopNear(current + step, step);
    isMoving.current = true;
    setVisited({ id: rows[index]?.id ?? '', index });
    list.current?.scrollToIndex(index === stopNear(0, 1) ? 0 : index, { align: 'nearest' });
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it hears its buttons' keys
    <section
      ref={scroller}
      className="scroller rows"
      aria-label={label}
      onKeyDown={onKeyDown}
      onFocus={({ target }) => {
        const id = target.closest<HTMLElement>('[data-row]')?.dataset.row ?? '';
        if (id !== visited?.id) setVisited({ id, index: rows.findIndex((row) => row.id === id) });
      }}
    >
      <Virtualizer
        ref={list}
        as="ul"
        item="li"
        data={rows}
        keepMounted={current >= 0 ? [current] : undefined}
        onScroll={checkEnd}
      >
        {(row, index) => (
          <div key={row.id} data-row={row.id}>
            {children(row, index === current ? 0 : -1)}
          </div>
        )}
      </Virtualizer>
      <KeepPlace rows={rows} scroller={scroller} list={list} />
    </section>
  );
}
