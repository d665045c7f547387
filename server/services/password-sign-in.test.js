import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, chatUser } from '../../test/support/api.js';
import { serverFor } from '../../test/support/server.js';

const PASSWORD = 'correct horse';

async function withInbox(t, flags) {
  const server = await serverFor(t, flags);
  const setPassword = (password) => server.admin('PUT', '/users/mira', { displayName: 'Mira', password });
  await setPassword(PASSWORD);
  return {
    server,
    setPassword,
    signIn: (name, password) => call(`${server.url}/inbox/session`, 'POST', { body: { name, password } }),
    resume: ({ headers }) =>
      call(`${server.url}/inbox/token`, 'POST', {
        headers: { cookie: headers.get('set-cookie').split(';')[0] },
      }),
  };
}

test('the right password gives a token, and a guarded cookie that gives more', async (t) => {
  const { server, signIn, resume } = await withInbox(t, { 'public-url': 'https://example.com/chat' });
  const session = await signIn(' Mira ', PASSWORD);
  assert.match(session.headers.get('set-cookie'), /Path=\/chat\/inbox; HttpOnly; Secure; SameSite=Strict/);
  const user = chatUser(server.url, '', (await resume(session)).body.token);
  assert.equal((await user.request('GET', '/api/users/self/profile')).body.username, 'mira');
  const stored = await server.database.db.selectFrom('users').select('passwordHash').executeTakeFirst();
  assert.match(stored.passwordHash, /^scrypt\$/);
});

test('a wrong password, an unknown name and an account without a password look alike', async (t) => {
  const { server, signIn } = await withInbox(t);
  const otto = await server.addUser('Otto');
  const replies = await Promise.all([
    signIn('mira', 'wrong'),
    signIn('nobody', PASSWORD),
    signIn(otto.name, ''),
  ]);
  for (const { status, body } of replies) assert.deepEqual([status, body], [401, replies[0].body]);
});

test('guesses made at once are limited, and then even the right password waits', async (t) => {
  const { signIn } = await withInbox(t);
  const guesses = await Promise.all(Array.from({ length: 8 }, (_, n) => signIn('mira', `guess ${n}`)));
  assert.equal(guesses.filter(({ status }) => status === 401).length, 5);
  const { status, body, headers } = await signIn('mira', PASSWORD);
  assert.deepEqual([status, body.errorCode], [429, 803]);
  assert.ok(Number(headers.get('retry-after')) > 0);
  assert.equal((await signIn('otto', 'wrong')).status, 401);
});

test('signing in rightly uses up no attempts', async (t) => {
  const { signIn } = await withInbox(t);
  for (let count = 0; count < 6; count++) assert.equal((await signIn('mira', PASSWORD)).status, 200);
});

test('--rate-limit off lifts the limit', async (t) => {
  const { signIn } = await withInbox(t, { 'rate-limit': 'off' });
  const guesses = await Promise.all(Array.from({ length: 6 }, () => signIn('mira', 'wrong')));
  assert.ok(guesses.every(({ status }) => status === 401));
});

test('a new password ends the sessions of the old one, and the same password does not', async (t) => {
  const { signIn, resume, setPassword } = await withInbox(t);
  const session = await signIn('mira', PASSWORD);
  await setPassword(PASSWORD);
  assert.equal((await resume(session)).status, 200);
  await setPassword('battery staple');
  assert.equal((await resume(session)).status, 401);
});

for (const [proxy, status] of [
  ['127.0.0.0/8', 200],
  ['10.0.0.1', 429],
]) {
  test(`trusting ${proxy}, a stranger’s failures through a proxy on loopback give its owner ${status}`, async (t) => {
    const { server } = await withInbox(t, { 'trust-proxy': proxy });
    const from = (address, password) =>
      call(`${server.url}/inbox/session`, 'POST', {
        headers: { 'x-forwarded-for': address },
        body: { name: 'mira', password },
      });
    for (let attempt = 0; attempt < 5; attempt++) await from('192.0.2.1', 'wrong');
    assert.equal((await from('192.0.2.2', PASSWORD)).status, status);
  });
}
