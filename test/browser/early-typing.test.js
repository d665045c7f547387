import { expect, test } from './fixtures.js';

/** Opens a page whose chat's view does not come until `release` or `fail` is called. */
async function openSlowly(person, url) {
  const browser = await person();
  let decide;
  const comes = new Promise((resolve) => (decide = resolve));
  await browser.context.route('**/chunks/chat-view-*', async (route) =>
    (await comes) ? route.continue() : route.abort(),
  );
  const chat = await browser.open(url);
  return Object.assign(chat, { release: () => decide(true), fail: () => decide(false) });
}

test('what is typed before the view has come is kept, with the caret, and what was entered is sent once', async ({
  pair: { ann, otto, pageOf },
  person,
}) => {
  const chat = await openSlowly(person, pageOf(ann, otto));
  const { keyboard } = chat.page;
  await chat.page.evaluate(() => addEventListener('keydown', ({ key }) => (window.heard = key)));
  await chat.part('composer').click();
  await keyboard.type('<b>First</b>\nSecond\nThird mesage');
  for (let step = 0; step < 3; step++) await keyboard.press('ArrowLeft');
  await expect(chat.part('panel')).toContainText('<b>First</b>');
  await expect(chat.part('send')).toHaveCount(0);

  chat.release();
  await expect(chat.texts).toHaveText(['<b>First</b>', 'Second']);
  await keyboard.type('s');
  await expect(chat.part('composer')).toHaveValue('Third message');
  await keyboard.press('Enter');
  await expect(chat.part('sent')).toHaveCount(3);
  expect((await otto.history(ann.id)).map(({ content }) => content)).toEqual([
    '&lt;b&gt;First&lt;/b&gt;',
    'Second',
    'Third message',
  ]);
  expect(await chat.page.evaluate(() => window.heard)).toBeUndefined();
});

test('an earlier draft and the early text are both kept', async ({ pair }) => {
  const chat = await pair.open();
  await chat.online();
  await chat.part('composer').fill('From before');
  const held = new Promise((resolve) => void chat.page.route('**/chunks/chat-view-*', resolve));
  await chat.page.reload();
  await chat.part('composer').fill('From now');
  await (await held).continue();
  await expect(chat.part('composer')).toHaveValue('From before\nFrom now');
});

test('text that was entered for one person is not sent to the next', async ({ server, pair, person }) => {
  const mira = await server.addUser('Mira');
  const chat = await openSlowly(person, pair.pageOf(pair.ann, pair.otto));
  await chat.part('composer').fill('For Otto alone');
  await chat.page.keyboard.press('Enter');
  await chat.root.evaluate((element, name) => (element.contactId = name), mira.name);
  chat.release();
  await expect(chat.part('header')).toContainText('Mira');
  await expect(chat.part('composer')).toHaveValue('For Otto alone');
  await expect(chat.texts).toHaveCount(0);
});

test('a message that was entered is sent though the launcher is closed before the client has come', async ({
  pair,
  person,
}) => {
  const browser = await person();
  const held = new Promise((resolve) => void browser.context.route('**/chunks/page-client-*', resolve));
  const chat = await browser.open(pair.pageOf(pair.ann, pair.otto, 'launcher'));
  await chat.part('launcher').click();
  await chat.say('Back in a minute');
  await chat.page.keyboard.press('Escape');
  await (await held).continue();
  await expect.poll(pair.stored).toEqual(['Back in a minute']);
});

test('text that one user entered is neither sent as the next nor shown to them', async ({
  server,
  pair,
  person,
}) => {
  const mira = await server.addUser('Mira');
  const chat = await openSlowly(person, pair.pageOf(pair.ann, pair.otto));
  await chat.say('From Ann');
  await chat.root.evaluate((element, token) => (element.token = token), mira.token);
  chat.release();
  await expect(chat.part('header')).toContainText('Otto');
  await expect(chat.part('composer')).toHaveValue('');
  await expect(chat.texts).toHaveCount(0);
});

test('the early text stays in sight when the view cannot be fetched', async ({ pair, person }) => {
  const chat = await openSlowly(person, pair.pageOf(pair.ann, pair.otto));
  await chat.part('composer').fill('A long question');
  chat.fail();
  await expect(chat.page.getByRole('alert')).toContainText('could not be loaded');
  await expect(chat.part('composer')).toBeVisible();
  await expect(chat.part('composer')).toHaveValue('A long question');
});

test('a chat that takes no input has no early field', async ({ pair, person }) => {
  const chat = await openSlowly(person, pair.pageOf(pair.ann, pair.otto));
  await expect(chat.part('composer')).toBeVisible();
  await chat.root.evaluate((element) => (element.disableInput = true));
  await expect(chat.part('composer')).toBeHidden();
});

test('pointing at a launcher fetches the code and connects to nothing; a click gives the field the keyboard', async ({
  server,
  site,
  bot,
  person,
}) => {
  const chat = await openSlowly(person, site(`<swc-chat launcher bot-id="${bot.guid}"></swc-chat>`));
  const paths = [];
  await expect(chat.part('launcher')).toBeVisible();
  chat.page.on('request', (request) => paths.push(request.url().replace(server.url, '')));
  await Promise.all([chat.page.waitForResponse(/page-client/), chat.part('launcher').hover()]);
  expect(paths.filter((path) => !path.startsWith('/chunks/'))).toEqual([]);
  await chat.part('launcher').click();
  await expect(chat.part('composer')).toBeFocused();
});

test('a visitor who goes back to the page while the chat loads keeps the keyboard there', async ({
  site,
  bot,
  person,
}) => {
  const chat = await openSlowly(person, site(`<input><swc-chat launcher bot-id="${bot.guid}"></swc-chat>`));
  const search = chat.page.locator('body > input');
  await chat.part('launcher').click();
  await expect(chat.part('composer')).toBeFocused();
  await search.click();
  await chat.root.evaluate((element) => (element.inputPlaceholder = 'Ask us'));
  await expect(chat.part('composer')).toHaveAttribute('placeholder', 'Ask us');
  await expect(search).toBeFocused();
  chat.release();
  await expect(chat.part('header')).toContainText('Echo');
  await expect(search).toBeFocused();
});
