import { ServicePath } from '../../src/protocol/paths.ts';
import { expect, react, test } from './message-fixtures.js';

const button = ({ page }, name) => page.getByRole('button', { name, exact: true });

for (const fault of ['the browser is offline', 'the server is out of reach']) {
  test(`what is first used while ${fault} works afterwards`, async ({ friends, server, site, person }) => {
    const { ann, otto, withMessages } = friends;
    const group = await ann.createGroup([otto]);
    await ann.send(group, 'Hello');
    const { context, open } = await person();
    const tag = `<swc-chat token="${ann.token}" thread-id="${group}"></swc-chat>`;
    const chat = withMessages(await open(site(tag)));
    await expect(chat.part('system-message')).toContainText(['You created']);
    await chat.online();
    await chat.field.fill('@');
    await expect(chat.part('mentions')).toBeVisible();
    await chat.field.clear();

    await (fault.includes('offline') ? context.setOffline(true) : server.stop());
    await expect(chat.part('connection')).toBeVisible();
    await chat.message('Hello').hover();
    await chat.say('Ask @(Otto Vane)');
    await button(chat, 'Members and settings').click();
    await (fault.includes('offline') ? context.setOffline(false) : server.start());

    await expect(chat.part('member')).toHaveCount(2);
    await chat.press('Escape');
    await expect(chat.part('mention')).toHaveText('Otto Vane');
    expect(await chat.openMenu(chat.message('Hello'))).toContain('Reply');
  });
}

test('a reply quotes a message as it is when sent, and never one that was taken back', async ({
  friends,
}) => {
  const { ann, otto, open } = friends;
  const chat = await open(ann, otto);
  const first = await otto.send(ann.id, 'At five');
  await chat.choose(chat.message('At five'), 'Reply');
  await otto.edit(ann.id, first, 'At six');
  await expect(chat.part('replying')).toContainText('At six');
  await chat.say('Fine');
  await expect(chat.part('quote')).toHaveText([/At six/]);

  const second = await otto.send(ann.id, 'My password');
  await chat.choose(chat.message('My password'), 'Reply');
  await chat.field.fill('Careful');
  await otto.remove(ann.id, second);
  await expect(chat.part('replying')).toHaveCount(0);
  await chat.field.press('Enter');
  await expect.poll(async () => (await otto.history(ann.id)).at(-1).content).toBe('Careful');
});

test('someone who is removed in mid-reply keeps the draft and the focus, and loses the quote', async ({
  friends,
}) => {
  const { ann, otto, open } = friends;
  const group = await otto.createGroup([]);
  await otto.request('POST', `/v1/threads/${group}/members`, { members: [{ id: ann.id }] });
  await otto.send(group, 'Members only');
  const chat = await open(ann, group);
  await expect(chat.part('system-message')).toHaveText([
    'Otto Vane created the group',
    'Otto Vane added you',
  ]);
  await chat.choose(chat.message('Members only'), 'Reply');
  await chat.field.fill('Half a');
  await otto.request('DELETE', `/v1/threads/${group}/members/${ann.id}`);
  await expect(chat.root).toContainText('You’re no longer in this group');
  await expect(chat.root).not.toContainText('Members only');
  await chat.press('x', 'Enter');
  await expect(chat.field).toHaveValue('Half a');
  await expect(chat.field).toBeDisabled();
  await expect(chat.field).toBeFocused();
});

test('the second half of a double click does not press what the first has opened', async ({ friends }) => {
  const { ann, otto, open } = friends;
  const chat = await open(ann, await ann.createGroup([otto]));
  async function clickAgain(control) {
    await control.hover();
    await chat.page.mouse.down({ clickCount: 2 });
    await chat.page.mouse.up({ clickCount: 2 });
  }
  await button(chat, 'Members and settings').click();
  await clickAgain(button(chat, 'Back'));
  await chat.part('member').filter({ hasText: 'Otto' }).click();
  await chat.root.getByRole('menuitem', { name: 'Remove from group' }).click();
  await clickAgain(button(chat, 'Remove'));
  await button(chat, 'Cancel').click();
  await expect(chat.part('member')).toHaveCount(2);
});

test('a look-up that is refused is told to the page', async ({ friends, server, site, person }) => {
  const { ann, otto } = friends;
  const others = await Promise.all(['A', 'B', 'C', 'D'].map((name) => server.addUser(name)));
  const group = await ann.createGroup([otto, ...others]);
  const id = await ann.send(group, 'Hello');
  for (const user of [otto, ...others]) await react(user, group, id, 'like');
  const { context, open } = await person();
  await context.route(
    ({ pathname }) => [ServicePath.Profiles, ServicePath.EmailLookup].includes(pathname),
    (route) => route.continue({ postData: '{}' }),
  );
  const chat = await open(
    site(`<swc-chat token="${ann.token}" contact-email="otto@example.com"></swc-chat>
      <swc-chat thread-id="${group}"></swc-chat>`),
  );
  await expect(chat.root.getByRole('button', { name: 'Try again' })).toBeVisible();
  const codes = async () => (await chat.events('error')).map(({ code }) => code).toSorted((a, b) => a - b);
  await expect.poll(codes).toEqual([10_801, 11_002]);
});

test('a burst that was read stays read when the visitor leaves the page at its end', async ({ pair }) => {
  const { ann, otto } = pair;
  const chat = await pair.open();
  await chat.online();
  for (let number = 1; number <= 30; number++) {
    await otto.send(ann.id, `Number ${number}`);
    await chat.page.waitForTimeout(80);
  }
  await expect(chat.texts.last()).toHaveText('Number 30');
  await chat.page.goto('about:blank');
  const unread = async () =>
    (await ann.request('GET', `/v1/users/ME/conversations/${otto.id}`)).body.unreadCount;
  await expect.poll(unread).toBe(0);
});
