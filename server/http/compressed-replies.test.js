import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { twoPeople } from '../../test/support/server.js';

const RECENTS = '/v1/users/ME/conversations';

/** Not by `fetch`, which asks for gzip and unpacks it by itself. */
async function read({ baseUrl, token }, path, acceptEncoding) {
  const headers = { 'x-skypetoken': token, ...(acceptEncoding && { 'accept-encoding': acceptEncoding }) };
  const [response] = await once(get(baseUrl + path, { headers, agent: false }), 'response');
  const bytes = await buffer(response);
  assert.equal(Number(response.headers['content-length']), bytes.length);
  const { 'content-encoding': encoding, vary } = response.headers;
  return { status: response.statusCode, encoding, vary, bytes };
}

async function longLists(t) {
  const { mira, otto } = await twoPeople(t);
  await otto.send(mira.id, 'Grüße 👋 '.repeat(200));
  return { mira, paths: [`${RECENTS}/${otto.id}/messages`, RECENTS] };
}

test('history and recents are gzipped for a client that asks', async (t) => {
  const { mira, paths } = await longLists(t);
  for (const path of paths) {
    const plain = await read(mira, path);
    assert.match(plain.bytes.toString(), /Grüße 👋/);
    for (const asked of ['gzip', 'br, GZIP, deflate', 'gzip;q=0.5', 'br;q=0, gzip; q=0.001']) {
      const { encoding, bytes } = await read(mira, path, asked);
      assert.equal(encoding, 'gzip', asked);
      assert.deepEqual(gunzipSync(bytes), plain.bytes);
      assert.ok(bytes.length < plain.bytes.length / 2);
    }
  }
});

test('they are plain for a client that does not ask, or refuses', async (t) => {
  const { mira, paths } = await longLists(t);
  for (const path of paths) {
    for (const asked of [undefined, 'identity', 'br', 'gzip;q=0', 'gzip ; Q=0.000, br', 'br, gzip;q=0.0']) {
      const { status, encoding, bytes } = await read(mira, path, asked);
      assert.deepEqual([status, encoding], [200, undefined], asked);
      assert.ok(JSON.parse(bytes.toString()));
    }
  }
});

test('a cache is told that they depend on the encoding as well as the origin', async (t) => {
  const { mira, paths } = await longLists(t);
  for (const path of paths)
    for (const asked of ['gzip', undefined])
      assert.equal((await read(mira, path, asked)).vary, 'Origin, Accept-Encoding');
});

test('a short reply and a refusal are plain', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const empty = await read(mira, RECENTS, 'gzip');
  await otto.send(mira.id, 'Hello');
  const short = await read(mira, `${RECENTS}/${otto.id}/messages`, 'gzip');
  const refused = await read({ ...mira, token: 'wrong' }, RECENTS, 'gzip');
  assert.deepEqual(
    [empty, short, refused].map(({ status, encoding }) => [status, encoding]),
    [
      [200, undefined],
      [200, undefined],
      [401, undefined],
    ],
  );
});
