import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serverFor } from '../../test/support/server.js';

async function setUp(t) {
  const server = await serverFor(t);
  const [mira, otto] = [await server.addUser('Mira'), await server.addUser('Otto', { openToGuests: true })];
  const path = `/v1/users/ME/conversations/${otto.id}/messages`;
  const post = (user, kind, content) =>
    user.request('POST', path, { messagetype: `RichText/${kind}`, content });
  return { server, mira, otto, post };
}

test('a kind that only other clients show is stored with its own markup and nothing else, and counts as unread', async (t) => {
  const { server, mira, otto, post } = await setUp(t);
  const place =
    '<location latitude="51500000" address="Kew"><a href="https://maps.example/k">Kew</a></location>';
  await post(mira, 'Location', `${place.replace('Kew"', 'Kew" onclick="x()"')}<script>x()</script>`);
  assert.deepEqual(
    (await otto.history(mira.id)).map((message) => message.content),
    [place],
  );
  assert.equal((await otto.request('GET', `/v1/users/ME/conversations/${mira.id}`)).body.unreadCount, 1);
  assert.equal((await post(await server.addGuest(), 'Location', place)).status, 403);
  assert.equal((await post(mira, 'Location', '<script>x()</script>')).status, 400);
});

test('a call’s recording is taken only with a web address and a video’s type', async (t) => {
  const { mira, otto, post } = await setUp(t);
  const recording = (type, uri) =>
    `<URIObject type="${type}" uri="${uri}"><Title>Stand-up</Title></URIObject>`;
  const good = recording('Video.2/CallRecording.1', 'https://files.example/a.webm');
  const statuses = [];
  for (const content of [
    good,
    recording('Audio.1', 'https://files.example/a'),
    recording('Video.1', 'javascript:x()'),
    'text',
  ])
    statuses.push((await post(mira, 'Media_CallRecording', content)).status);
  assert.deepEqual(statuses, [201, 400, 400, 400]);
  assert.deepEqual(
    (await otto.history(mira.id)).map((message) => message.content),
    [good],
  );
});
