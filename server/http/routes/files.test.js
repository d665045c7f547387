import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { call } from '../../../test/support/api.js';
import { serverFor, startServer } from '../../../test/support/server.js';

const WIDGET = new URL('../../../dist/widget/', import.meta.url);
const server = await startServer();
after(() => server.dispose());
const get = (path, headers) => call(server.url + path, 'GET', { headers });

test('the loader is served to any page, compressed as the browser allows', async () => {
  const source = await readFile(new URL('swc.js', WIDGET), 'utf8');
  for (const [accepted, encoding] of [
    ['gzip, br', 'br'],
    ['gzip', 'gzip'],
    ['identity', null],
  ]) {
    const { headers, body } = await get('/swc.js', {
      'accept-encoding': accepted,
      origin: 'https://any.example',
    });
    assert.deepEqual([headers.get('content-encoding'), body], [encoding, source]);
    assert.equal(headers.get('access-control-allow-origin'), '*');
    assert.match(headers.get('content-type'), /javascript/);
    assert.match(headers.get('vary'), /accept-encoding/i);
  }
});

test('the loader is checked on each visit, and a chunk never', async () => {
  const { headers } = await get('/swc.js');
  assert.match(headers.get('cache-control'), /max-age=0/);
  const unchanged = await get('/swc.js', {
    'if-none-match': headers.get('etag'),
    'cache-control': 'max-age=0',
  });
  assert.equal(unchanged.status, 304);
  const chunk = (await readdir(new URL('chunks', WIDGET))).find((name) => name.endsWith('.js'));
  assert.match((await get(`/chunks/${chunk}`)).headers.get('cache-control'), /max-age=31536000, immutable/);
});

test('a missing chunk is a 404 that is not cached', async () => {
  const { status, headers } = await get('/chunks/gone-AAAAAAAA.js');
  assert.deepEqual([status, headers.get('cache-control')], [404, null]);
});

test('nothing outside a page’s folder is served', async () => {
  for (const path of ['/chunks/..%2F..%2Fserver%2Fcli.js', '/inbox/..%2F..%2Fpackage.json', '/inbox/%00']) {
    assert.ok([400, 403, 404].includes((await get(path)).status), path);
  }
});

test('the inbox cannot be framed, and loses a final slash so that its links work', async () => {
  assert.match((await get('/inbox')).headers.get('content-security-policy'), /frame-ancestors 'none'/);
  assert.equal((await fetch(`${server.url}/inbox/`)).url, `${server.url}/inbox`);
  assert.equal((await fetch(`${server.url}/inbox?from=/`)).redirected, false);
});

test('the demo site exists only with --demo', async (t) => {
  assert.equal((await get('/')).status, 404);
  assert.equal((await call((await serverFor(t, { demo: true })).url, 'GET')).status, 200);
});
