import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MAX_PARTIES } from './call.ts';
import { tileGrid } from './tile-grid.ts';

const shapeOf = (count, aspect) => {
  const { columns, rows } = tileGrid(count, aspect);
  return `${columns}x${rows}`;
};

test('tiles stand side by side on a wide stage, and above one another on a tall one', () => {
  assert.deepEqual([shapeOf(3, 4), shapeOf(3, 0.3)], ['3x1', '1x3']);
  assert.deepEqual([shapeOf(4, 1.5), shapeOf(9, 1.5), shapeOf(16, 1.4)], ['2x2', '3x3', '4x4']);
});

test('every party has a place, and no row is empty', () => {
  for (let count = 1; count <= MAX_PARTIES.room; count++) {
    for (const aspect of [0.2, 0.6, 1, 1.8, 9]) {
      const { columns, rows } = tileGrid(count, aspect);
      assert.ok(columns * rows >= count && columns * (rows - 1) < count, `${count} at ${aspect}`);
    }
  }
});
