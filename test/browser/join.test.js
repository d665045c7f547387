import { ServicePath } from '../../src/protocol/paths.ts';
import { MAX_GROUP_MEMBERS } from '../../src/rules/group.ts';
import { expect, test } from './fixtures.js';

async function groupWithLink(server) {
  const otto = await server.addUser('Otto');
  const id = await otto.createGroup([], { topic: 'Seed swap', joiningenabled: true });
  const makeLink = async () => (await otto.request('POST', ServicePath.JoinLinks, { threadId: id })).body.url;
  const set = (name, value) =>
    otto.request('PUT', `/v1/threads/${id}/properties?name=${name}`, { [name]: value });
  const revoke = () => otto.request('DELETE', `${ServicePath.JoinLinks}?threadId=${id}`);
  await otto.send(id, 'Who has tomatoes?');
  return { otto, id, link: await makeLink(), makeLink, set, revoke };
}

test('join-link says why it refuses, and lets a former member back in without a reload', async ({
  server,
  site,
  person,
}) => {
  const { otto, id, link, makeLink, set, revoke } = await groupWithLink(server);
  const ann = await server.addUser('Ann');
  await set('joiningenabled', false);
  const chat = await (
    await person()
  ).open(site(`<swc-chat token="${ann.token}" join-link="${link}"></swc-chat>`));
  const press = (name) => chat.root.getByRole('button', { name }).click();
  const follow = (to) => chat.root.evaluate((element, value) => element.setAttribute('join-link', value), to);
  const isIn = () => expect(chat.texts).toHaveText(['Who has tomatoes?']);

  await expect(chat.part('error')).toContainText('Joining is turned off');
  await set('joiningenabled', true);
  await press('Try again');
  await expect(chat.part('join')).toContainText('You join as Ann.');
  await press('Join group');
  await isIn();

  await test.step('having left, by the same link', async () => {
    await ann.request('DELETE', `/v1/threads/${id}/members/${ann.id}`);
    await press('Join again');
    await press('Join group');
    await isIn();
  });

  await test.step('having been removed, by a new link alone', async () => {
    await otto.request('DELETE', `/v1/threads/${id}/members/${ann.id}`);
    await press('Join again');
    await expect(chat.part('error')).toContainText('You were removed from this group');
    await follow(await makeLink());
    await press('Join group');
    await isIn();
  });

  await follow('a'.repeat(20));
  await expect(chat.part('error')).toContainText('This link doesn’t work');
  expect((await chat.events('error')).map(({ code }) => code)).toEqual([10_506, 1403, 1403, 10_507, 10_507]);

  await test.step('a member goes straight in, even by a revoked link', async () => {
    await revoke();
    await chat.page.reload();
    await isIn();
  });
});

test('the join page takes a guest on a phone, and someone who signs in as themselves', async ({
  server,
  person,
}) => {
  const { link, set } = await groupWithLink(server);
  await set('historydisclosed', false);
  const phone = await person({ viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });
  await phone.context.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => reportError(new Error(event.violatedDirective))),
  );
  const guest = await phone.open(link);
  const name = guest.page.getByLabel('Your name');
  const join = ({ page }) => page.getByRole('button', { name: 'Join group' });

  await name.fill('   ');
  await join(guest).tap();
  await expect(name).toBeFocused();
  await name.fill('<b>Zoë</b>');
  await join(guest).tap();
  await guest.say('I do');
  await expect(guest.part('message', 'outgoing', 'sent')).toHaveCount(1);
  await guest.page.reload();
  await expect(guest.texts).toHaveText(['I do']);
  await expect(guest.part('composer')).toBeInViewport({ ratio: 1 });

  const pia = await (await person()).open(link);
  await pia.page.getByRole('link', { name: 'Sign in' }).click();
  await pia.page.getByLabel('Name', { exact: true }).fill('pia');
  await pia.page.getByLabel('Password').fill('fern-and-moss');
  await pia.page.keyboard.press('Enter');
  await expect(pia.part('join')).toContainText('You join as Pia Roos.');
  await join(pia).click();
  await expect(guest.part('system-message').last()).toHaveText('Pia Roos joined');
  await guest.part('details').tap();
  await expect(guest.part('member').first()).toContainText('<b>Zoë</b>');

  await test.step('the demo site takes a pasted link', async () => {
    await guest.page.goto(server.url);
    await guest.page.getByLabel('Have a join link?').fill(` ${link}\n`);
    await guest.page.getByRole('button', { name: 'Open as a guest' }).tap();
    await expect(guest.page.locator('#club [part~=message-text]')).toHaveText(['I do']);
  });
});

test('a full group says so to whoever tries to join', async ({ server, person }) => {
  const { otto, id, link } = await groupWithLink(server);
  const members = [];
  while (members.length < MAX_GROUP_MEMBERS - 1) {
    const batch = Array.from({ length: Math.min(50, MAX_GROUP_MEMBERS - 1 - members.length) }, (_, index) =>
      server.admin('PUT', `/users/member${members.length + index}`, { displayName: 'Member' }),
    );
    members.push(...(await Promise.all(batch)).map(({ body }) => ({ id: body.id })));
  }
  await otto.request('POST', `/v1/threads/${id}/members`, { members });
  const guest = await (await person()).open(link);
  await guest.page.getByLabel('Your name').fill('Zoë');
  await guest.page.keyboard.press('Enter');
  await expect(guest.part('error')).toContainText('This group is full');
  await expect(guest.page.getByRole('button', { name: 'Try again' })).toBeFocused();
  await expect.poll(() => guest.events('error')).toMatchObject([{ code: 10_507 }]);
});
