import { moveBrowsers } from '../../scripts/private-network.mjs';
import { befriend } from '../support/api.js';
import { expect, SETTINGS, test, withSettings } from './support/caller-fixtures.js';

test.use(withSettings(SETTINGS.janus));

/** A group of these people. `button(user)` is the attributes with which that one calls it. */
async function groupOf(server, names) {
  const users = await Promise.all(names.map((name) => server.addUser(name)));
  for (const other of users.slice(1)) await befriend(users[0], other);
  const id = await users[0].createGroup(users);
  return { users, button: ({ token }) => `token="${token}" thread-id="${id}"` };
}

test('five people see and hear each other through Janus, also after a change of network', async ({
  janus,
  server,
  withButton,
  onCall,
}) => {
  test.slow();
  const { users, button } = await groupOf(server, ['Ann', 'Otto', 'Mira', 'Ravi', 'Lena']);
  const early = await Promise.all([
    withButton(`${button(users[0])} video`),
    ...users.slice(1, 4).map(onCall),
  ]);
  const [ann, otto, ...others] = early;
  await ann.dial();
  for (const each of [otto, ...others]) await each.accept();
  await Promise.all(early.map((each) => each.receives(['audio', 'video'], 3)));
  await otto.anywhere('call-share').click();
  await ann.receives(['screen']);

  const late = await withButton(button(users[4]));
  await late.dial();
  await late.receives(['audio', 'video'], 4);
  await late.receives(['screen']);
  await ann.receives(['audio'], 4);
  await ann.receives(['video'], 3);
  await late.anywhere('call-camera').click();
  await ann.receives(['video'], 4);
  expect(await janus.rooms()).toMatchObject([{ num_participants: 5 }]);

  const all = [...early, late];
  const address = moveBrowsers();
  for (const each of all) {
    await expect.poll(each.paths, { timeout: 40_000 }).toMatchObject(all.map(() => ({ address })));
  }
  await Promise.all(all.map((each) => each.receives(['audio', 'video'], 4)));
  await late.receives(['screen']);

  await late.page.close();
  await expect.poll(ann.paths).toHaveLength(4);
  for (const each of [otto, ...others]) await each.hangUp();
  await ann.reaches('ended: hung-up');
  await expect.poll(janus.rooms).toEqual([]);
});

test('a call says so when Janus stops or is away, and works once it is back', async ({
  janus,
  server,
  withButton,
  onCall,
}) => {
  const { users, button } = await groupOf(server, ['Ann', 'Otto']);
  const both = await Promise.all([withButton(button(users[0])), onCall(users[1])]);
  const [ann, otto] = both;
  await janus.stop();
  await ann.dial();
  await ann.reaches('ended: gateway-failed');
  await expect(ann.view).toContainText('The call service failed');
  await expect(otto.anywhere('accept')).toBeHidden();

  await janus.start();
  await ann.anywhere('call-again').click();
  await otto.accept();
  for (const each of both) await each.receives(['audio']);

  await janus.stop();
  for (const each of both) {
    await each.reaches('ended: gateway-failed');
    await expect(each.view).toContainText('The call service failed');
    await each.isReleased();
  }
});
