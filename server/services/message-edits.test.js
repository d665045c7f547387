import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEndpoint } from '../../test/support/polling.js';
import { twoPeople } from '../../test/support/server.js';

async function withMessage(t) {
  const { mira, otto } = await twoPeople(t);
  const id = await mira.send(otto.id, 'first', { clientmessageid: '41' });
  return {
    mira,
    otto,
    id,
    current: async () => (await otto.history(mira.id)).at(-1),
    oldEdit: (content, skypeeditedid = '41') =>
      mira.send(otto.id, content, { clientmessageid: undefined, skypeeditedid }),
  };
}

test('an edit changes the message in place and raises its version', async (t) => {
  const { mira, otto, id, current } = await withMessage(t);
  const { edittime } = await mira.edit(otto.id, id, 'Edited previous message: as typed');
  const { content, version, properties } = await current();
  assert.ok(edittime > id);
  assert.deepEqual(
    [content, version, properties],
    ['Edited previous message: as typed', `${edittime}`, { edittime: `${edittime}` }],
  );
});

test('a deletion empties the message, can be repeated, and cannot be edited away', async (t) => {
  const { mira, otto, id, current } = await withMessage(t);
  const path = `/v1/users/ME/conversations/${otto.id}/messages/${id}`;
  const { deletetime } = await mira.remove(otto.id, id);
  for (const behavior of ['SoftDelete', 'softDelete', 'HardDelete']) {
    assert.deepEqual((await mira.request('DELETE', `${path}?behavior=${behavior}`)).body, { deletetime });
  }
  assert.equal((await mira.request('PUT', path, { messagetype: 'Text', content: 'back' })).status, 409);
  const { content, properties } = await current();
  assert.deepEqual([content, properties], ['', { deletetime: `${deletetime}` }]);
});

test('the old form edits by client id, and deletes when nothing but its marker is left', async (t) => {
  const { id, current, oldEdit } = await withMessage(t);
  assert.equal(await oldEdit('Edited previous message: second'), id);
  assert.equal((await current()).content, 'second');
  await oldEdit('<e_m a="mira" ts="1" ts_ms="1000" t="61"/>');
  assert.ok((await current()).properties.deletetime);
});

test('the old form reaches a message that came without a client id, by the one it was shown with', async (t) => {
  const { mira, otto, current, oldEdit } = await withMessage(t);
  await mira.send(otto.id, 'no id', { clientmessageid: undefined });
  await oldEdit('changed', (await current()).clientmessageid);
  assert.equal((await current()).content, 'changed');
});

test('each endpoint hears of a change in the form that it understands', async (t) => {
  const { mira, otto, id, oldEdit } = await withMessage(t);
  const resources = ['/v1/users/ME/conversations/ALL/messages'];
  const byFeature = await openEndpoint(otto, { resources, features: 'Agent,MessageProperties' });
  const byProperty = await openEndpoint(otto, { resources, features: 'Agent' });
  await otto.request('PUT', `${byProperty.path}/properties?name=supportsMessageProperties`, {
    supportsMessageProperties: true,
  });
  const older = await openEndpoint(otto, { resources, features: 'Agent' });
  const heard = async (endpoint) =>
    (await endpoint.take()).map(({ resourceType, resource }) => [
      resourceType,
      resource.clientmessageid,
      resource.skypeeditedid,
      resource.content,
    ]);

  for (const [change, content] of [
    [() => mira.edit(otto.id, id, 'new form'), 'new form'],
    [() => oldEdit('old form'), 'old form'],
    [() => mira.remove(otto.id, id), ''],
  ]) {
    await change();
    await change();
    assert.deepEqual(await heard(byFeature), [['MessageUpdate', '41', undefined, content]]);
    assert.deepEqual(await heard(byProperty), [['MessageUpdate', '41', undefined, content]]);
    assert.deepEqual(await heard(older), [['NewMessage', undefined, '41', content]]);
  }
});

test('only its sender may change a message', async (t) => {
  const { mira, otto, id, current } = await withMessage(t);
  const messages = `/v1/users/ME/conversations/${mira.id}/messages`;
  const edit = { messagetype: 'Text', content: 'forged' };
  assert.equal((await otto.request('PUT', `${messages}/${id}`, edit)).status, 403);
  assert.equal((await otto.request('DELETE', `${messages}/${id}`)).status, 403);
  for (const skypeeditedid of ['41', `${id}`]) {
    assert.equal((await otto.request('POST', messages, { ...edit, skypeeditedid })).status, 404);
  }
  assert.equal((await current()).content, 'first');
});

test('deleted text cannot be read back from the event log', async (t) => {
  const { mira, otto, id } = await withMessage(t);
  await mira.remove(otto.id, id);
  const events = await (await openEndpoint(otto)).take({ ackId: 0 });
  assert.equal(events.length, 3);
  assert.doesNotMatch(JSON.stringify(events), /first/);
});
