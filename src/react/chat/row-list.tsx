import { useLayoutEffect, useReducer, type ReactElement } from 'react';
import type { Row } from '../../stores/rows.ts';
import type { RowWindow } from './row-window.ts';

interface RowListProps {
  list: RowWindow;
  rows: Row[];
  drawRow: (row: Row, index: number) => ReactElement;
  onResize: () => void;
}

/** The rows that are in or near view, with room above and below for the rest. Its parent scrolls. */
export function RowList({ list, rows, drawRow, onResize }: RowListProps): ReactElement {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const { start, end } = list.choose(rows);
  const { heights } = list;
  useLayoutEffect(() => {
    list.attach(redraw, onResize);
    if (list.isInBurst) return;
    list.hold();
    // After its own redraws too: rows shorter than guessed pull the scroll up, as if the reader had left the end.
    onResize();
  });
  return (
    <div
      ref={list.listRef}
      className="lines"
      style={{ paddingTop: heights.topOf(start), paddingBottom: heights.total - heights.topOf(end) }}
    >
      {rows.slice(start, end).map((row, index) => (
        <div key={row.key} ref={list.rowRef} data-row={row.key}>
          {drawRow(row, start + index)}
        </div>
      ))}
    </div>
  );
}
