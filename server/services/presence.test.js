import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { presenceFromWire } from '../../src/api/from-wire.ts';
import { Path } from '../../src/protocol/paths.ts';
import { Resource } from '../../src/protocol/wire.ts';
import { befriend } from '../../test/support/api.js';
import { until } from '../../test/support/node-client.js';
import { openEndpoint } from '../../test/support/polling.js';
import { sharedServer, withWidget } from '../../test/support/widget-user.js';

const { server, cast } = await sharedServer({ 'trust-proxy': '127.0.0.1' });

async function lookUp(viewer, subject, headers) {
  const { body } = await viewer.request('GET', `${Path.Presences}?cMri=${subject.id}`, undefined, headers);
  return body.Responses.map(({ Payload }) => presenceFromWire(Payload))[0];
}

/** Resolves once the viewer's widget shows that status. */
function shown({ client: { session } }, subject, status) {
  session.presences.watch(subject.id);
  return until(() => session.presences.of(subject.id)?.status === status);
}

describe('presence follows a real connection', { concurrency: true }, () => {
  for (const transport of ['socket', 'poll']) {
    test(`by ${transport}`, async (t) => {
      const [user, other] = [await server.addUser('Mira'), await server.addUser('Otto')];
      await befriend(user, other);
      const otto = await withWidget(t, other, { transport });
      await shown(otto, user, 'Offline');
      const mira = await withWidget(t, user, { transport });
      await shown(otto, mira, 'Online');
      await mira.settings.setPresence('Hidden');
      await Promise.all([shown(otto, mira, 'Offline'), shown(mira, mira, 'Hidden')]);
      await mira.settings.setPresence('Busy');
      await shown(otto, mira, 'Busy');
      mira.client.dispose();
      await shown(otto, mira, 'Offline');
      await withWidget(t, user, { transport });
      await shown(otto, mira, 'Busy');
    });
  }
});

test('it is shown to contacts, to anyone if open to guests, and a guest’s to those it wrote to', async (t) => {
  const [mira, contact, invited, colleague, former] = await cast(t, 'Mira', 'A', 'B', 'C', 'D');
  for (const other of [contact, former]) await befriend(mira, other);
  await mira.contacts.remove(former.id);
  await invited.send(mira.id, 'hello');
  await mira.groups.create([colleague.id], {});
  const desk = await withWidget(t, await server.addUser('Desk', { openToGuests: true }));
  const guest = await withWidget(t, await server.addGuest());
  const statuses = (subject, ...viewers) =>
    Promise.all(viewers.map(async (viewer) => (await lookUp(viewer, subject))?.status ?? 'none'));

  assert.deepEqual(await statuses(mira, contact, invited, colleague, former, guest), [
    'Online',
    'none',
    'none',
    'none',
    'none',
  ]);
  assert.deepEqual(await statuses(desk, mira, guest), ['Online', 'Online']);
  assert.deepEqual(await statuses(guest, desk), ['none']);
  await guest.send(desk.id, 'hello');
  assert.deepEqual(await statuses(guest, desk, mira), ['Online', 'none']);
  await shown(guest, desk, 'Online');
  await desk.settings.setPresence('Away');
  await shown(guest, desk, 'Away');
});

test('someone who asks just before their first poll hears of changes', async (t) => {
  const mira = await withWidget(t, await server.addUser('Mira', { openToGuests: true }));
  const guest = await server.addGuest();
  const endpoint = await openEndpoint(guest, { resources: [Resource.Presence] });
  await lookUp(guest, mira);
  await endpoint.take();
  await mira.settings.setPresence('Away');
  for (let heard = ''; !heard.includes('Away');) heard = JSON.stringify(await endpoint.poll());
});

const CONCEALMENTS = {
  'a hidden person': (mira) => mira.settings.setPresence('Hidden'),
  'someone who has blocked the viewer': (mira, otto) => mira.contacts.block(otto.id),
};

for (const [who, conceal] of Object.entries(CONCEALMENTS)) {
  test(`no event gives away the movements of ${who}`, async (t) => {
    const [mira, otto, pia, stranger] = await cast(t, 'Mira', 'Otto', 'Pia', 'Stranger');
    for (const other of [mira, pia]) await befriend(otto, other);
    // The widget's store would not do: it also takes in look-ups, whenever they are answered.
    const listener = await openEndpoint(otto, { resources: [Resource.Presence] });
    await listener.take();
    /** Announcements keep their order, so any about Mira come before Pia's. */
    const heardUntilPiaIs = async (status) => {
      await pia.settings.setPresence(status);
      let heard = '';
      while (!heard.includes(status)) {
        const { eventMessages } = (await listener.poll()).body;
        assert.ok(eventMessages?.length, `Nothing told that Pia is ${status}`);
        heard += JSON.stringify(eventMessages);
      }
      return heard;
    };
    for (const other of [mira, pia]) await shown(otto, other, 'Online');
    await conceal(mira, otto);
    await shown(otto, mira, 'Offline');
    assert.ok((await heardUntilPiaIs('Away')).includes(mira.id));
    const eavesdropper = await openEndpoint(stranger, { resources: [Resource.Presence] });
    await stranger.request('POST', Path.Contacts, { contacts: [{ id: mira.id }] });

    const endpoint = await openEndpoint(mira);
    await endpoint.take();
    await mira.request('PUT', `${endpoint.path}/presenceDocs/messagingService`, {});
    await mira.settings.setPresence('Hidden');
    await mira.contacts.block(pia.id);
    assert.ok(!(await heardUntilPiaIs('Busy')).includes(mira.id));
    assert.deepEqual(await eavesdropper.take(), []);
  });
}

test('a desktop client counts as nearby only for its owner, on the same network address', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  await befriend(mira, otto);
  await shown(mira, mira, 'Online');
  const desktop = await openEndpoint(mira);
  const document = { publicInfo: { deviceType: 'Desktop' } };
  await mira.request('PUT', `${desktop.path}/presenceDocs/messagingService`, document);
  assert.equal((await lookUp(mira, mira)).hasDesktopNearby, false, 'It is not connected yet');
  await desktop.take();
  await until(() => mira.client.session.presences.of(mira.id).hasDesktopNearby);
  assert.equal((await lookUp(otto, mira)).hasDesktopNearby, false);
  assert.equal((await lookUp(mira, mira, { 'x-forwarded-for': '192.0.2.7' })).hasDesktopNearby, false);
});

test('an unknown status and an eleventh id are refused', async () => {
  const mira = await server.addUser('Mira');
  const set = async (status) => (await mira.request('PUT', Path.OwnPresence, { status })).body;
  assert.equal((await set(' idle ')).status, 'Idle');
  assert.match((await set('Asleep')).message, /Unsupported presence/);
  assert.equal((await mira.request('GET', `${Path.Presences}?${'cMri=8:a&'.repeat(11)}`)).status, 400);
});
