import { befriend } from '../support/api.js';
import { addUsers, expect, test } from './people-page.js';

test('presence follows connecting, choosing and closing, and is hidden from a stranger', async ({
  server,
  messenger,
}) => {
  const [ann, otto, eve] = await addUsers(server, 'Ann', 'Otto', 'Eve');
  await befriend(ann, otto);
  await otto.send(ann.id, 'Hi');
  await eve.send(otto.id, 'Hi');
  const [friend, stranger] = await Promise.all([messenger(ann), messenger(eve)]);
  const dot = (viewer) => viewer.row('Otto').locator('[part~=presence]');
  const shows = (viewer, status) => expect(dot(viewer)).toHaveAttribute('part', `presence ${status}`);
  await shows(friend, 'offline');

  const own = await messenger(otto);
  await shows(friend, 'online');
  for (const [label, seen] of [
    ['Busy', 'busy'],
    ['Invisible', 'offline'],
    ['Away', 'away'],
  ]) {
    await own.recents.part('status').press('Enter');
    await own.page.getByRole('menuitemradio', { name: label }).press('Enter');
    await expect(own.button(`Your status: ${label}`)).toBeFocused();
    await shows(friend, seen);
  }
  await expect(stranger.row('Otto')).toBeVisible();
  await expect(dot(stranger)).toHaveCount(0);
  await otto.send(eve.id, 'Hello, Eve');
  await shows(stranger, 'away');
  await otto.request('DELETE', `/contacts/v2/users/SELF/contacts/${eve.id}`);
  await expect(dot(stranger)).toHaveCount(0);

  await own.page.route('**/presenceDocs/**', (route) =>
    route.fulfill({ status: 400, headers: { 'access-control-allow-origin': '*' } }),
  );
  await own.recents.part('status').click();
  await own.page.getByRole('menuitemradio', { name: 'Online' }).click();
  await expect(own.recents.part('error')).toContainText('Couldn’t set your status');
  expect((await own.chat.events('error')).map(({ code }) => code)).toEqual([103_503]);

  await own.page.context().close();
  await shows(friend, 'offline');
});
