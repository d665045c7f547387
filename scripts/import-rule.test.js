import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importFaults, projectImportFaults } from './import-rule.mjs';

test('every import in the project runs the right way', () => {
  assert.deepEqual(projectImportFaults(), []);
});

for (const [file, source, isAllowed] of [
  ['src/rules/a.ts', `import { b } from '../api/b.ts';`, false],
  ['src/rules/a.ts', `import { readFile } from 'node:fs';`, false],
  ['src/stores/a.ts', `import {\n  b,\n  c,\n} from '../api/b.ts';`, false],
  ['src/stores/a.ts', `import type { B } from '../api/b.ts';`, true],
  ['src/stores/a.ts', `import { useState } from 'react';`, false],
  ['src/react/chat/a.tsx', `const b = await import('../../realtime/b.ts');`, false],
  ['src/react/chat/a.tsx', `export { b } from '../../stores/b.ts';`, true],
  ['server/services/a.ts', `import '../http/b.ts';`, false],
  ['server/http/a.ts', `import { b } from '../storage/b.ts';`, false],
  ['server/a.ts', `import { b } from '../src/stores/b.ts';`, false],
]) {
  test(`${file} ${isAllowed ? 'may' : 'may not'} ${source.replace(/\s+/g, ' ')}`, () => {
    assert.equal(importFaults(file, source).length, isAllowed ? 0 : 1);
  });
}
