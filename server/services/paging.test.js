import assert from 'node:assert/strict';
import { test } from 'node:test';
import { twoPeople } from '../../test/support/server.js';

const CONVERSATIONS = '/v1/users/ME/conversations';

/** Five messages, "1" to "5", and a reader of pages that gives their texts and links. */
async function withHistory(t) {
  const { mira, otto } = await twoPeople(t);
  const ids = [];
  const write = async (...texts) => {
    for (const text of texts) ids.push(await otto.send(mira.id, text));
  };
  await write('1', '2', '3', '4', '5');
  const read = async (link) => {
    const { messages, _metadata } = (await mira.request('GET', link)).body;
    return { texts: messages.map(({ content }) => content).join(''), ..._metadata };
  };
  const follow = async (page, name) => {
    const pages = [];
    while (page[name] && (page = await read(page[name])).texts) pages.push(page.texts);
    return pages;
  };
  return { ids, write, read, follow, path: `${CONVERSATIONS}/${otto.id}/messages` };
}

test('backwardLink walks to the oldest message, undisturbed by new ones, and then is absent', async (t) => {
  const { write, read, follow, path } = await withHistory(t);
  const first = await read(`${path}?pageSize=2&view=msnp24Equivalent|unknown`);
  await write('6');
  assert.deepEqual([first.texts, ...(await follow(first, 'backwardLink'))], ['54', '32', '1']);
  assert.equal((await read(`${path}?pageSize=6`)).backwardLink, undefined);
});

test('syncState gives what is new, then older messages, then an empty list', async (t) => {
  const { write, read, follow, path } = await withHistory(t);
  const first = await read(`${path}?pageSize=2`);
  await write('6', '7', '8');
  assert.deepEqual(await follow(first, 'syncState'), ['76', '83', '21']);
});

test('forwardLink gives only newer messages and skips none', async (t) => {
  const { write, read, follow, path } = await withHistory(t);
  const idle = await read((await read(`${path}?pageSize=2`)).forwardLink);
  assert.equal(idle.texts, '');
  await write('6', '7', '8');
  assert.deepEqual(await follow(idle, 'forwardLink'), ['76', '8']);
});

test('startTime bounds every page', async (t) => {
  const { ids, read, follow, path } = await withHistory(t);
  const first = await read(`${path}?pageSize=2&startTime=${ids[2]}`);
  assert.deepEqual([first.texts, ...(await follow(first, 'backwardLink'))], ['54', '3']);
});

test('conversations whose last messages share a millisecond are each listed once', async (t) => {
  const { server, mira } = await twoPeople(t);
  const peers = await Promise.all(Array.from({ length: 5 }, () => server.addUser('Peer')));
  for (const peer of peers) await peer.send(mira.id, 'hello');
  for (const name of ['backwardLink', 'syncState']) {
    const listed = [];
    for (let link = `${CONVERSATIONS}?startTime=0&pageSize=2&targetType=Passport|Skype|Thread`; link;) {
      const { conversations, _metadata } = (await mira.request('GET', link)).body;
      listed.push(...conversations.map(({ id }) => id));
      link = conversations.length > 0 && _metadata[name];
    }
    assert.deepEqual([listed.length, new Set(listed)], [5, new Set(peers.map(({ id }) => id))]);
  }
});

test('links start with the public URL and keep ids readable', async (t) => {
  const { mira, otto } = await twoPeople(t, { 'public-url': 'https://example.com/chat/' });
  const { _metadata } = (
    await mira.request('GET', `${CONVERSATIONS}/${encodeURIComponent(otto.id)}/messages`)
  ).body;
  assert.ok(
    _metadata.syncState.startsWith(`https://example.com/chat${CONVERSATIONS}/${otto.id}/messages?syncState=`),
  );
});
