import { ServicePath } from '../../src/protocol/paths.ts';
import { expect, test } from './fixtures.js';

test.use({ flags: [['--demo', '--rate-limit', 'off'], { option: true }] });

const codes = async (chat) => (await chat.events('error')).map(({ code }) => code);

test('thread-id shows a group for as long as one is a member, and its names stay text', async ({
  server,
  site,
  person,
}) => {
  const [name, topic] = ['<img src=x> & <b>Otto</b>', '</value><i>Q&amp;A</i> **now**'];
  const [ann, otto] = await Promise.all([server.addUser('Ann'), server.addUser(name)]);
  const id = await otto.createGroup([], { topic });
  const membership = (method) =>
    otto.request(
      method,
      `/v1/threads/${id}/members/${ann.id}`,
      method === 'PUT' ? { role: 'User' } : undefined,
    );
  await otto.send(id, 'Before Ann');
  const chat = await (
    await person()
  ).open(site(`<swc-chat token="${ann.token}" thread-id="${id}"></swc-chat>`));
  const details = chat.part('details');

  await test.step('a stranger learns nothing, until she is added', async () => {
    await expect(chat.part('error')).toContainText('Group not found');
    await expect(chat.root.getByRole('heading')).toHaveText('Chat');
    expect(await codes(chat)).toEqual([10_509]);
    await membership('PUT');
    await expect(chat.texts).toHaveText(['Before Ann']);
  });

  await test.step('markup is shown as it was typed', async () => {
    await expect(chat.root.getByRole('heading', { level: 2 })).toHaveText(topic);
    await expect(chat.part('system-message').last()).toHaveText(`${name} added you`);
    await otto.request('PUT', `/v1/threads/${id}/properties?name=topic`, { topic: `${topic}!` });
    await expect(chat.part('system-message').last()).toHaveText(`${name} named the group “${topic}!”`);
    await details.click();
    await expect(chat.part('member').last()).toContainText(name);
    await expect(chat.root.locator('img, b, i')).toHaveCount(0);
  });

  await test.step('removed while looking, and added again with the history closed', async () => {
    await membership('DELETE');
    await expect(chat.root).toContainText('You’re no longer in this group');
    for (const gone of [chat.texts, chat.part('sheet'), details]) await expect(gone).toHaveCount(0);
    await otto.request('PUT', `/v1/threads/${id}/properties?name=historydisclosed`, {
      historydisclosed: false,
    });
    await otto.send(id, 'While Ann is away');
    await membership('PUT');
    await otto.send(id, 'Welcome back');
    await expect(chat.texts).toHaveText(['Welcome back']);
    await expect(chat.part('sheet')).toHaveCount(0);
    await chat.say('Thanks');
    await expect(chat.part('message', 'outgoing', 'sent')).toHaveCount(1);
  });

  await chat.root.evaluate((element) => element.setAttribute('enable-participants-control', 'false'));
  await expect(details).toHaveCount(0);
});

test('in a launcher, a long roster is paged, failures say why, and Escape closes one thing at a time', async ({
  server,
  site,
  person,
  bot,
}) => {
  const ann = await server.addUser('Ann');
  const others = await Promise.all(
    Array.from({ length: 12 }, (_, index) => server.addUser(`Member ${index + 10}`)),
  );
  await server.addUser('Newcomer');
  const id = await ann.createGroup(others, { moderatedthread: true });
  const chat = await (
    await person()
  ).open(site(`<swc-chat launcher open token="${ann.token}" thread-id="${id}"></swc-chat>`));
  const { page, part } = chat;
  const button = (name) => page.getByRole('button', { name }).last();
  const refuse = (route) =>
    route.fulfill({
      status: 403,
      json: { errorCode: 403, message: 'Not today.' },
      headers: { 'access-control-allow-origin': '*' },
    });
  const threads = (url) => url.pathname.startsWith('/v1/threads/');
  const escape = async (opener) => {
    await page.keyboard.press('Escape');
    await expect(opener).toBeFocused();
  };

  await test.step('the roster fails, and then comes', async () => {
    await expect(part('header').locator('[data-text]').last()).toHaveAttribute('data-text', '+9');
    await page.route(threads, refuse);
    await part('details').click();
    await expect(part('error')).toContainText('Couldn’t load the members. Not today.');
    await page.unroute(threads);
    await button('Try again').click();
    await expect(part('member')).toHaveCount(8);
    await button('Show 5 more').click();
    await expect(part('member')).toHaveCount(13);
    await page.getByLabel('Find a member').fill(' MEMBER  21');
    await expect(part('member')).toHaveText([/Member 21/]);
  });

  await test.step('settings are saved, in order', async () => {
    const history = page.getByRole('switch', { name: 'History' });
    await history.click({ clickCount: 3 });
    await page.getByRole('switch', { name: 'Mute' }).click();
    await expect(part('system-message').filter({ hasText: 'history' })).toHaveText([/hid/, /visible/, /hid/]);
    await expect(history).not.toBeChecked();
    const properties = async () =>
      (await ann.request('GET', `/v1/users/ME/conversations/${id}`)).body.properties;
    await expect.poll(properties).toMatchObject({ alerts: 'false' });
  });

  await test.step('without a clipboard API the link is still copied', async () => {
    await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
    await button('Create a link').click();
    await button('Copy link').click();
    const search = page.getByLabel('Find a member');
    await search.clear();
    await search.press('ControlOrMeta+v');
    await expect(search).toHaveValue(await page.getByLabel('Join link').inputValue());
    await search.fill('21');
  });

  await page.route(threads, refuse);
  await test.step('a refused switch moves back, and a refused addition keeps its choice', async () => {
    await page.getByRole('switch', { name: 'Moderated' }).click();
    await expect(part('error')).toContainText('Couldn’t change the setting. Not today.');
    await expect(page.getByRole('switch', { name: 'Moderated' })).toBeChecked();
    await button('Add people').click();
    for (const name of ['Echo', 'Newcomer']) {
      await part('people-search').fill(name);
      await page.getByRole('checkbox', { name }).click();
      await button('Add to group').click();
      await expect(part('add-members').getByRole('alert')).toContainText(
        name === 'Echo' ? 'the bot' : 'add them',
      );
    }
    await page.unroute(threads);
    await button('Add to group').click();
    await expect(button('Add people')).toBeFocused();
    const { members } = (await ann.request('GET', `/v1/threads/${id}`)).body;
    expect(members.map((member) => member.id)).toContain(bot.id);
  });

  await test.step('a dialog from a menu in a sheet in a panel', async () => {
    const row = part('member').getByRole('button');
    await row.click();
    await escape(row);
    await row.click();
    await page.getByRole('menuitem', { name: 'Remove from group' }).click();
    await page.route(threads, refuse);
    await part('dialog').getByRole('button', { name: 'Remove' }).click();
    await expect(part('dialog')).toContainText('Couldn’t remove Member 21. Not today.');
    await escape(row);
    await escape(part('details'));
    await escape(part('launcher'));
  });
  expect(await codes(chat)).toEqual([10_509, 1403, 10_510, 10_511, 10_512]);
});

test('the founder of a moderated group renews and revokes its link, and hands it over', async ({
  server,
  site,
  person,
}) => {
  const ann = await server.addUser('Ann');
  const { page, part } = await (
    await person()
  ).open(site(`<swc-recents token="${ann.token}"></swc-recents><swc-chat></swc-chat>`));
  const press = (name, role = 'button') => page.getByRole(role, { name }).last().click();
  await press('New chat');
  await press('New group');
  await page.locator('[part~=new-group]').getByRole('searchbox').fill('pia');
  await press('Pia Roos', 'checkbox');
  await press('Moderated', 'switch');
  await press('Create group');
  await part('details').click();
  await expect(part('member')).toHaveText([/Ann.*Admin/, 'Pia Roos']);

  const field = page.getByRole('textbox', { name: 'Join link' });
  const lookUp = async (link) => (await fetch(link.replace('/join', ServicePath.JoinLinks))).status;
  await press('Create a link');
  const first = await field.inputValue();
  await expect(page.getByRole('switch', { name: 'Joining' })).toBeChecked();
  await press('New link');
  await expect(field).not.toHaveValue(first);
  const links = [first, await field.inputValue()];
  expect(await Promise.all(links.map(lookUp))).toEqual([200, 200]);
  await press('Revoke');
  await part('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(field).toHaveCount(0);
  expect(await Promise.all(links.map(lookUp))).toEqual([404, 404]);

  await test.step('the only admin cannot step down, and is told who would follow', async () => {
    await expect(part('member').first().getByRole('button')).toHaveCount(0);
    await press('Leave group');
    await expect(part('dialog')).toContainText('Pia Roos will become its admin');
    await press('Cancel');
  });
  await part('member').last().click();
  await press('Make admin', 'menuitem');
  await part('member').first().getByRole('button').click();
  await press('Step down as admin', 'menuitem');
  await press('Step down');
  await expect(part('group-details').getByRole('button')).toHaveText(['', /Pia Roos.*Admin/, 'Leave group']);
});
