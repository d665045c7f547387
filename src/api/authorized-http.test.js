import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { RequestFailure } from '../rules/failure.ts';
import { AuthorizedHttp } from './authorized-http.ts';

/** The server answers with `statuses` in turn, and each renewal raises the token's number. */
function setUp(...statuses) {
  const log = [];
  const signIn = new AbortController();
  let serial = 1;
  const credentials = {
    ended: signIn.signal,
    token: () => `t${serial}`,
    confirm() {},
    accepted: () => log.push('accepted'),
    replace: async (refused) => {
      log.push(`replace ${refused}`);
      serial++;
    },
  };
  const client = {
    async request(_path, { headers, signal }) {
      log.push(Object.entries(headers).flat().join(' '));
      const status = statuses.shift();
      if (!status)
        await new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
      if (status !== 200) throw new RequestFailure(status, 'Refused');
      return { body: 'done' };
    },
  };
  return { log, signIn, credentials, http: new AuthorizedHttp(client, credentials) };
}

test('chat routes and the others each get the token in their own header', async () => {
  const { http, log } = setUp(200, 200);
  await http.request('/v1/users/ME/conversations');
  await http.request('/api/users/self/profile', { headers: { Extra: 'kept' } });
  assert.deepEqual(log, [
    'Authentication skypetoken=t1',
    'accepted',
    'Extra kept X-Skypetoken t1',
    'accepted',
  ]);
});

test('a refused token is replaced, and the request is made again', async () => {
  const { http, log } = setUp(401, 200);
  assert.equal((await http.request('/api')).body, 'done');
  assert.deepEqual(log, ['X-Skypetoken t1', 'replace t1', 'X-Skypetoken t2', 'accepted']);
});

test('any other refusal leaves the token alone', async () => {
  const { http, log } = setUp(403);
  await assert.rejects(http.request('/api'), { status: 403 });
  assert.deepEqual(log, ['X-Skypetoken t1']);
});

test('a renewal that fails is the request’s failure', async () => {
  const { http, credentials } = setUp(401, 200);
  credentials.replace = () => Promise.reject(new RequestFailure(0, 'Not now'));
  await assert.rejects(http.request('/api'), { message: 'Not now' });
});

test('when the sign-in ends, requests under way end and no more are made', async () => {
  const { http, log, signIn } = setUp();
  const pending = [http.request('/api'), http.request('/api', { signal: new AbortController().signal })];
  await setImmediate();
  signIn.abort();
  await Promise.all(
    [...pending, http.request('/api')].map((request) => assert.rejects(request, { name: 'AbortError' })),
  );
  assert.equal(log.length, 2);
});
