import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CONTACT_PAGE_SIZE, CONTINUATION_HEADER } from '../../src/protocol/people-wire.ts';
import { befriend } from '../../test/support/api.js';
import { nodePlatform } from '../../test/support/node-platform.js';
import { openEndpoint } from '../../test/support/polling.js';
import { entryOf, NEVER, sharedServer, withWidget } from '../../test/support/widget-user.js';
import { MAX_CONTACT_GROUPS } from './contact-list.ts';

const { server, cast } = await sharedServer();
const SELF = '/contacts/v2/users/SELF';

test('a delta holds only what changed, and each change is announced', async (t) => {
  const [mira, otto, pia, ravi, same] = await cast(t, 'Mira', 'Otto', 'Pia', 'Ravi', 'Same');
  for (const other of [otto, pia, ravi, same]) await befriend(mira, other);
  const whole = await mira.contacts.changes(undefined, NEVER);
  const endpoint = await openEndpoint(mira);
  await mira.contacts.setFavorite(otto.id, true);
  await server.admin('PUT', `/users/${pia.name}`, { displayName: 'Pia Lund' });
  await ravi.contacts.remove(mira.id);
  await same.send(mira.id, 'hello');

  const delta = await mira.contacts.changes(whole.since, NEVER);
  assert.deepEqual([whole.isWhole, delta.isWhole, delta.removedIds], [true, false, [ravi.id]]);
  assert.deepEqual(delta.contacts, [
    { id: otto.id, name: 'Otto', isAccepted: true, isFavorite: true },
    { id: pia.id, name: 'Pia Lund', isAccepted: true, isFavorite: false },
  ]);
  assert.equal((await entryOf(mira, otto.id)).properties.favorite, 'true');
  assert.equal((await endpoint.take()).filter((event) => event.resourceType === 'ContactsUpdate').length, 3);
  assert.deepEqual((await mira.contacts.changes(delta.since, NEVER)).contacts, []);
  for (const unusable of ['"999"', 'nonsense']) {
    const { isWhole, contacts, removedIds } = await mira.contacts.changes(unusable, NEVER);
    assert.deepEqual([isWhole, contacts.length, removedIds], [true, 3, []]);
  }
});

test('contacts who change between two pages come out as they stand at the end', async (t) => {
  const { network } = nodePlatform();
  let betweenPages;
  const fetch = async (url, request) => {
    if (new Headers(request.headers).has(CONTINUATION_HEADER)) await betweenPages();
    return network.fetch(url, request);
  };
  const user = await server.addUser('Mira');
  const addOne = async (index) => {
    const { id } = await server.services.accounts.putUser(`desk-${index}`, { openToGuests: true });
    await user.request('POST', `${SELF}/contacts`, { mri: id });
    return id;
  };
  await Promise.all(Array.from({ length: CONTACT_PAGE_SIZE + 5 }, (_, index) => addOne(index)));
  const ids = (await user.request('GET', SELF)).body.contacts.map(({ mri }) => mri);
  assert.equal(ids.length, CONTACT_PAGE_SIZE + 5, 'A client that names no page size gets them all');

  const mira = await withWidget(t, user, { platform: nodePlatform({ network: { ...network, fetch } }) });
  betweenPages = async () => {
    await mira.contacts.remove(ids.shift());
    await mira.contacts.remove(ids.pop());
    await mira.contacts.setFavorite(ids[0], true);
    ids.push(await addOne('new'));
  };
  const { contacts, since } = await mira.contacts.changes(undefined, NEVER);
  assert.deepEqual(contacts.map(({ id }) => id).toSorted(), ids.toSorted());
  assert.deepEqual(
    contacts.flatMap(({ id, isFavorite }) => (isFavorite ? id : [])),
    [ids[0]],
  );
  assert.deepEqual((await mira.contacts.changes(since, NEVER)).contacts, []);
});

test('a filter picks contacts by id', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Pia');
  for (const other of [otto, pia]) await befriend(mira, other);
  const filter = `mri.namespace eq '8' and mri.identifier eq '${pia.name.toUpperCase()}'`;
  const { body } = await mira.request('GET', `${SELF}/contacts?$filter=${filter}`);
  assert.deepEqual(
    body.contacts.map(({ mri }) => mri),
    [pia.id],
  );
});

test('contact groups hold only contacts, have distinct names, and are limited in number', async (t) => {
  const [mira, otto, pia, stranger] = await cast(t, 'Mira', 'Otto', 'Pia', 'Stranger');
  const { contacts } = mira;
  const groups = async () => (await contacts.changes(undefined, NEVER)).groups;
  const [id, other] = [await contacts.createGroup('Work'), await contacts.createGroup('Family')];
  assert.equal(await contacts.createGroup(' WORK '), id);
  for (const friend of [otto, pia]) {
    await befriend(mira, friend);
    await contacts.setInGroup(id, friend.id, true);
  }
  await assert.rejects(contacts.setInGroup(id, stranger.id, true), { status: 404 });
  await assert.rejects(contacts.renameGroup(id, 'family'), { status: 409 });
  await contacts.renameGroup(id, 'Office');
  await contacts.deleteGroup(other);
  await otto.contacts.remove(mira.id);
  assert.deepEqual(await groups(), [{ id, name: 'Office', contactIds: [pia.id] }]);
  await contacts.setInGroup(id, pia.id, false);
  assert.deepEqual((await groups())[0].contactIds, []);

  await Promise.all(
    Array.from({ length: MAX_CONTACT_GROUPS - 1 }, (_, index) => contacts.createGroup(`${index}`)),
  );
  await assert.rejects(contacts.createGroup('One more'), { status: 409 });
});
