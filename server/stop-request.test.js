import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';

test('ending npm start ends the server', { timeout: 60_000 }, async (t) => {
  const data = await mkdtemp(join(tmpdir(), 'swc-test-'));
  t.after(() => rm(data, { recursive: true }));
  const npm = spawn('npm', ['start', '--ignore-scripts', '--', '--port', '0', '--data', data]);
  const url = await new Promise((resolve) => {
    createInterface(npm.stdout).on(
      'line',
      (line) => line.startsWith('Listening') && resolve(line.split(' ').at(-1)),
    );
  });
  assert.equal((await fetch(`${url}/healthz`)).status, 200);
  npm.kill('SIGTERM');
  // The server shares npm's output, which closes only when both have gone.
  await once(npm, 'close');
  await assert.rejects(fetch(`${url}/healthz`));
});
