import { expect, test } from './notifications-fixtures.js';

const DAY_MS = 86_400_000;
const ignoreRecord = (page) =>
  page.evaluate(() => JSON.parse(localStorage['swc|notificationIgnore'] ?? 'null'));
const typesTold = async (tab) => (await tab.told()).map(({ type }) => type);
const setProperty = (user, peer, name, value) =>
  user.request('PUT', `/v1/users/ME/conversations/${peer.id}/properties?name=${name}`, { [name]: value });

test('two messages are told singly and the third as a summary; then nothing until it is read', async ({
  desk,
}) => {
  const { ann, otto, pia } = desk;
  const tab = await desk.open();
  const first = await otto.send(ann.id, 'one');
  await otto.send(ann.id, '**two**');
  await expect(tab.toastTexts).toHaveText(['one', 'two']);
  await expect(tab.page.getByLabel('Order number')).toBeFocused();
  await expect(tab.page.getByRole('status').filter({ hasText: 'one' })).toHaveText(
    'Otto Vane: oneOtto Vane: two',
  );
  expect((await tab.told())[0]).toEqual({
    id: `UnreadMessage/${otto.id}/${first}`,
    type: 'UnreadMessage',
    title: 'Otto Vane',
    description: 'one',
    sender: { id: otto.id, displayName: 'Otto Vane' },
    avatarUrl: null,
    actions: ['Open', 'Ignore'],
    sound: true,
    conversationId: otto.id,
  });

  await otto.send(ann.id, 'three');
  await expect(tab.toasts).toHaveText([/3 unread messages.*Otto Vane/]);
  await tab.toasts.hover();
  const record = await ignoreRecord(tab.page);
  expect(Math.round((record.ignoreUntil - Date.now()) / 3_600_000)).toBe(DAY_MS / 3_600_000);
  expect(JSON.stringify(record)).not.toContain(ann.name);

  // Messages are decided in order, so once Pia's has been told, Otto's fourth has been passed over.
  await otto.send(ann.id, 'four');
  await pia.send(ann.id, 'hello');
  await expect(tab.toastTexts).toHaveText(['Pia Roos, Otto Vane', 'hello']);
  await tab.press('Open', tab.toasts.first());
  await expect(tab.row('Pia')).toBeFocused();
  await tab.row('Otto').click();
  await expect(tab.texts).toHaveCount(4);
  await otto.send(ann.id, 'on stage');
  await expect(tab.texts).toHaveCount(5);
  await expect(tab.row('Otto').locator('[part=unread]')).toHaveCount(0);
  await tab.row('Pia').click();
  await expect(tab.texts).toHaveText(['hello']);
  await expect(tab.page.locator('[part=unread], [part~=toast]')).toHaveCount(0);

  // Reading began the count again, and the first summary holds off the second.
  for (const text of ['five', 'six', 'seven']) await otto.send(ann.id, text);
  await tab.page.evaluate(async (url) => (await import(url)).closeAllChats(), `${ann.baseUrl}/swc.js`);
  await pia.send(ann.id, 'last');
  await expect(tab.toastTexts).toHaveText(['five', 'six', 'last']);
  expect((await tab.told()).map(({ description }) => description).slice(2)).toEqual([
    'Otto Vane',
    'hello',
    'five',
    'six',
    'last',
  ]);
  expect((await tab.events('unread-change')).at(-1)).toEqual({ count: 2 });
});

test('a toast keeps text as text, follows edits, and goes with its message or its user', async ({
  server,
  desk,
}) => {
  const { ann, otto, pia } = desk;
  const name = '<img src=x onerror=alert(1)> &amp;';
  const eve = await server.addUser(name, { openToGuests: true });
  const tab = await desk.open();
  const id = await eve.send(ann.id, 'if a &lt;b &amp;&amp; c&gt; d &lt;script&gt;');
  await expect(tab.toastTexts).toHaveText(['if a <b && c> d <script>']);
  await expect(tab.toasts.locator('[part=toast-title]')).toHaveText(name);
  await expect(tab.toasts.locator('img, b, script')).toHaveCount(0);
  await eve.edit(ann.id, id, 'edited');
  await expect(tab.toastTexts).toHaveText(['edited']);
  await tab.toasts.hover();
  await eve.remove(ann.id, id);
  await expect(tab.toasts).toHaveCount(0);

  const group = await otto.createGroup([ann, pia], { topic: 'Launch' });
  await otto.send(group, `<at id="${pia.id}">Pia</at> ready?`);
  await otto.send(group, `<at id="${ann.id}">Ann</at> and you?`);
  await expect(tab.toastTexts).toHaveText([/^Otto: @?Pia ready/, /^Otto mentioned you: @?Ann and you/]);
  await tab.toasts.first().hover();
  await tab.page.locator('swc-recents').evaluate((recents, token) => (recents.token = token), eve.token);
  await expect(tab.toasts).toHaveCount(0);
  expect(await typesTold(tab)).toHaveLength(3);
});

test('a reminder tells of what is still unread, once for a tab, and not after Ignore', async ({
  server,
  desk,
}) => {
  const { ann, otto, pia } = desk;
  const [muted, blocked, kim] = await Promise.all(
    ['Mute', 'Block', 'Kim'].map((name) => server.addUser(name)),
  );
  for (const sender of [otto, otto, pia, muted, blocked]) await sender.send(ann.id, 'earlier');
  await setProperty(ann, muted, 'alerts', 'false');
  await ann.request('PUT', `/contacts/v2/users/self/contacts/blocklist/${blocked.id}`, {});
  const tab = await desk.open();
  await expect(tab.toasts).toHaveText([/3 unread messages.*Pia Roos, Otto Vane/]);
  expect(await tab.told()).toMatchObject([{ type: 'Reminder', sound: false, conversationId: null }]);

  await tab.page.reload();
  await tab.online();
  await muted.send(ann.id, 'muted');
  await kim.send(ann.id, 'new');
  await expect(tab.toastTexts).toHaveText(['new']);
  expect(await typesTold(tab)).toEqual(['UnreadMessage']);

  const second = await desk.open();
  await second.press('Ignore');
  await expect(second.toasts).toHaveCount(0);
  const third = await desk.open();
  await kim.send(ann.id, 'newer');
  await expect(third.toastTexts).toHaveText(['newer']);
  expect(await typesTold(third)).toEqual(['UnreadMessage']);
});

test('a closed launcher shows toasts clear of itself, for mouse and keyboard, unless the page cancels', async ({
  desk,
}) => {
  const { ann, otto, pia } = desk;
  const tab = await desk.open(
    `<style>::part(toast){border-radius:3px}</style>
    <swc-chat launcher theme="dark" token="${ann.token}" contact-id="${otto.name}"></swc-chat>`,
  );
  const { page } = tab;
  await page.evaluate(() =>
    addEventListener(
      'swc-notification',
      (event) => event.detail.description === 'ours' && event.preventDefault(),
    ),
  );
  await pia.send(ann.id, 'ours');
  await expect.poll(() => typesTold(tab)).toHaveLength(1);
  expect([await tab.toasts.count(), await tab.sounds()]).toEqual([0, 0]);

  await otto.send(ann.id, 'for the launcher');
  await expect(tab.toasts).toHaveCSS('border-radius', '3px');
  await expect(tab.toasts).toHaveCSS('color', 'rgb(236, 238, 242)');
  await page.keyboard.press('F8');
  await page.keyboard.press('Escape');
  await expect(tab.toasts).toHaveCount(0);
  await expect(page.getByLabel('Order number')).toBeFocused();

  await otto.send(ann.id, 'again');
  await expect(tab.toasts).toBeVisible();
  await page.keyboard.press('F8');
  await page.keyboard.press('Enter');
  await expect(tab.part('composer')).toBeFocused();

  // The page has no chat for Pia, so Open makes one.
  await pia.send(ann.id, 'for nobody');
  const [toast, panel] = [await tab.toasts.boundingBox(), await tab.part('panel').boundingBox()];
  expect(toast.x + toast.width).toBeLessThan(panel.x);
  await tab.press('Open');
  await expect(page.locator('swc-chat').last().locator('[part=message-text]')).toHaveText([
    'ours',
    'for nobody',
  ]);
});

test('a toast moves when its element goes, and expires only while it is left alone', async ({ desk }) => {
  const { ann, otto } = desk;
  await desk.context.clock.install();
  const tab = await desk.open();
  const { page } = tab;
  await otto.send(ann.id, 'hello');
  await tab.toasts.evaluate((toast) => (toast.getRootNode().host.hidden = true));
  await page.locator(':is(swc-chat, swc-recents):not([hidden]) [part~=toast]').hover();
  await page.clock.runFor(10_000);
  await expect(tab.toasts).toBeVisible();
  await page.mouse.move(0, 0);
  await page.clock.runFor(10_000);
  expect(await tab.toasts.count()).toBe(0);
});

test('of three tabs, one makes the sound and one the system’s notification, if none has attention', async ({
  desk,
}) => {
  const { ann, otto, pia } = desk;
  await desk.context.grantPermissions(['notifications']);
  const tabs = [await desk.open(), await desk.open(), await desk.open()];
  const all = async (what) => (await Promise.all(tabs.map((tab) => tab[what]()))).flat();
  for (const tab of tabs.slice(1)) await tab.setAway(true);
  await pia.send(ann.id, 'seen here');
  for (const tab of tabs) await expect(tab.toastTexts).toHaveText(['seen here']);
  await expect.poll(async () => (await all('sounds')).join('')).toMatch(/^0*10*$/);
  await tabs[0].press('Ignore');
  for (const tab of tabs) await expect(tab.toasts).toHaveCount(0);

  await tabs[0].setAway(true);
  await otto.send(ann.id, 'away?');
  await expect.poll(() => all('system')).toEqual([{ title: 'Otto Vane', body: 'away?', isClosed: false }]);
  const shower = tabs[(await Promise.all(tabs.map((tab) => tab.system()))).findIndex(({ length }) => length)];
  await shower.setAway(false);
  await shower.page.evaluate(() => window.system[0].dispatchEvent(new Event('click')));
  await expect(shower.texts).toHaveText(['away?']);
  for (const tab of tabs) await expect(tab.toasts).toHaveCount(0);
  expect(await all('system')).toMatchObject([{ isClosed: true }]);

  // What is read in one tab as it arrives is told in none.
  await otto.send(ann.id, 'on stage');
  await expect(shower.texts).toHaveCount(2);
  await pia.send(ann.id, 'last');
  for (const tab of tabs) await expect(tab.toastTexts).toHaveText(['last']);
  expect(await all('told')).toHaveLength(3 * tabs.length);
});
