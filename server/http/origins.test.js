import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, rawRequest } from '../../test/support/api.js';
import { serverFor } from '../../test/support/server.js';

const SHOP = 'https://shop.example';
const check = (server, origin) => call(`${server.url}/v1/origin`, 'GET', { headers: { origin } });

test('only listed origins and the server’s own are allowed', async (t) => {
  const server = await serverFor(t, { 'allow-origin': `${SHOP}/a/page` });
  for (const origin of [SHOP, server.url]) assert.equal((await check(server, origin)).status, 200, origin);
  for (const origin of [
    'http://shop.example',
    `${SHOP}.other.example`,
    `${SHOP}:8443`,
    'null',
    'http://localhost:1',
  ]) {
    assert.equal((await check(server, origin)).status, 403, origin);
  }
});

test('a refused page can read why', async (t) => {
  const { headers, body } = await check(await serverFor(t), SHOP);
  assert.equal(headers.get('access-control-allow-origin'), '*');
  assert.match(body.message, /https:\/\/shop\.example.*--allow-origin/);
});

test('the demo allows any localhost page and no other', async (t) => {
  const server = await serverFor(t, { demo: true });
  const origins = [
    'http://localhost:3000',
    'http://a.localhost',
    'http://[::1]:1',
    'http://localhost.other.example',
  ];
  const replies = await Promise.all(origins.map((origin) => check(server, origin)));
  assert.deepEqual(
    replies.map(({ status }) => status),
    [200, 200, 200, 403],
  );
});

test('an allowed page passes the preflight and can read the headers and errors that it needs', async (t) => {
  const server = await serverFor(t, { 'allow-origin': SHOP });
  const url = `${server.url}/v1/users/ME/endpoints`;
  const preflight = (origin) =>
    call(url, 'OPTIONS', {
      headers: {
        origin,
        'access-control-request-method': 'POST',
        'access-control-request-headers': 'authentication',
      },
    });
  const { status, headers } = await preflight(SHOP);
  assert.deepEqual([status, headers.get('access-control-allow-headers')], [204, 'authentication']);
  assert.equal((await preflight('https://other.example')).headers.get('access-control-allow-origin'), null);
  assert.deepEqual(
    ['access-control-allow-origin', 'access-control-allow-methods', 'access-control-max-age', 'vary'].map(
      (name) => headers.get(name),
    ),
    [SHOP, 'GET, POST, PUT, PATCH, DELETE', '7200', 'Origin, Access-Control-Request-Headers'],
  );
  assert.equal(headers.get('content-length'), '0');
  assert.equal((await call(url, 'OPTIONS', { headers: { origin: SHOP } })).status, 400);

  const refused = await call(url, 'POST', { headers: { origin: SHOP } });
  assert.deepEqual(
    [refused.headers.get('vary'), refused.headers.get('access-control-allow-credentials')],
    ['Origin', null],
  );
  assert.deepEqual([refused.status, refused.headers.get('access-control-allow-origin')], [401, SHOP]);
  assert.match(refused.headers.get('access-control-expose-headers'), /Location, Set-RegistrationToken/);
});

test('chat requests to a former host are sent to the public URL, and nothing else is', async (t) => {
  const flags = {
    'public-url': 'https://new.example/chat',
    'redirect-hosts': 'Old.example, older.example:81',
  };
  const server = await serverFor(t, { ...flags, 'allow-origin': SHOP });
  const { token } = await server.addUser('Mira');
  const ask = (host, line, ...more) =>
    rawRequest(server.url, [
      `${line} HTTP/1.1`,
      `Host: ${host}`,
      `X-Skypetoken: ${token}`,
      `Origin: ${SHOP}`,
      ...more,
    ]);

  const moved = [
    ['old.example', 'GET', '/v1/users/ME/conversations?pageSize=5'],
    ['OLD.example:8443', 'POST', '/V1/users/ME/endpoints'],
    ['older.example:81', 'PUT', '/v2/users/ME/endpoints/x'],
  ];
  for (const [host, method, path] of moved) {
    const { status, body, headers } = await ask(host, `${method} ${path}`);
    assert.deepEqual(
      [status, body.errorCode, headers.get('location'), headers.get('access-control-allow-origin')],
      [404, 752, `https://new.example/chat${path}`, SHOP],
    );
  }
  for (const host of ['new.example', 'older.example']) {
    assert.equal((await ask(host, 'GET /v1/users/ME/conversations')).status, 200);
  }
  for (const line of ['GET /api/users/self/profile', 'POST /invite/users/guests/lwc', 'POST /v4/a']) {
    assert.equal((await ask('old.example', line)).status, 200, line);
  }
  const preflight = await ask(
    'old.example',
    'OPTIONS /v1/users/ME/endpoints',
    'Access-Control-Request-Method: POST',
  );
  assert.equal(preflight.status, 204);
  assert.deepEqual((await ask('old.example', 'GET /v1/origin')).body, {
    trustedOrigins: ['https://new.example'],
    imageHosts: [],
  });
});

test('without a public URL no other origin is trusted', async (t) => {
  const server = await serverFor(t);
  assert.deepEqual((await check(server, server.url)).body, { trustedOrigins: [], imageHosts: [] });
});
