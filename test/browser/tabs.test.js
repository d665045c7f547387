import { expect, test } from './fixtures.js';

/** Counts the sounds that the real audio graph is asked to make, two notes each. */
function countNotes() {
  window.notes = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    window.notes++;
    start.call(this, when);
  };
}

async function openTabs({ server, site, person }, count, prepare) {
  const [ann, otto] = await Promise.all([server.addUser('Ann'), server.addUser('Otto')]);
  const browser = await person();
  await browser.context.addInitScript(countNotes);
  if (prepare) await browser.context.addInitScript(prepare);
  const sockets = [];
  browser.context.on('page', (page) => page.on('websocket', (socket) => sockets.push(socket)));
  const url = site(
    `<h1>Desk</h1><swc-recents token="${ann.token}" style="height:300px"></swc-recents><swc-chat></swc-chat>`,
  );
  const tabs = [];
  for (let index = 0; index < count; index++) {
    const tab = await browser.open(url);
    await tab.page.getByRole('heading', { name: 'Desk' }).click();
    await tab.online();
    tabs.push({
      ...tab,
      row: tab.page.locator('[part~=conversation]'),
      unread: tab.page.locator('[part=unread]'),
    });
  }
  return { ann, otto, tabs, sockets };
}

for (const [how, connections, prepare] of [
  ['share one connection', 1, undefined],
  ['each have a connection where there are no locks', 3, () => delete Navigator.prototype.locks],
]) {
  test(`three tabs ${how}; a message makes one sound, and reading it in one clears all`, async ({
    server,
    site,
    person,
  }) => {
    const { ann, otto, tabs, sockets } = await openTabs({ server, site, person }, 3, prepare);
    const notes = async () =>
      (await Promise.all(tabs.map(({ page }) => page.evaluate(() => window.notes)))).reduce((a, b) => a + b);
    await otto.send(ann.id, 'ping');
    for (const tab of tabs) await expect(tab.unread).toHaveText('1');
    await expect.poll(notes).toBeGreaterThan(0);

    await tabs[1].row.click();
    for (const tab of tabs) await expect(tab.unread).toHaveCount(0);
    await tabs[1].say('pong');
    for (const tab of tabs) {
      await expect(tab.row).toContainText('You: pong');
      expect(await tab.events('message')).toHaveLength(1);
    }
    expect([await notes(), sockets.length]).toEqual([2, connections]);
  });
}

test('when the tab with the connection closes, another takes over and misses nothing', async ({
  server,
  site,
  person,
}) => {
  const { ann, otto, tabs } = await openTabs({ server, site, person }, 2);
  await Promise.all([tabs[0].page.close(), otto.send(ann.id, 'during')]);
  await otto.send(ann.id, 'after');
  await expect(tabs[1].unread).toHaveText('2');
  expect((await tabs[1].events('message')).map(({ text }) => text)).toEqual(['during', 'after']);
});

test('when the tab with the connection is frozen, another takes over', async ({ server, site, person }) => {
  const { ann, otto, tabs } = await openTabs({ server, site, person }, 2);
  const { page } = tabs[0];
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Debugger.enable');
  const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
  await devtools.send('Debugger.pause');
  await otto.send(ann.id, 'anyone?');
  await paused;
  await expect(tabs[1].unread).toHaveText('1', { timeout: 60_000 });
  await devtools.send('Debugger.resume');
  await otto.send(ann.id, 'both?');
  for (const tab of tabs) await expect(tab.unread).toHaveText('2');
});

test('a draft in one tab outlives what is sent from another, and its own tab', async ({ pair, person }) => {
  const browser = await person();
  const url = pair.pageOf(pair.ann, pair.otto);
  const [first, second] = [await browser.open(url), await browser.open(url)];
  await first.part('composer').fill('a long letter');
  await second.say('a quick note');
  await expect(first.texts).toHaveText(['a quick note']);
  await first.page.reload();
  await expect(first.part('composer')).toHaveValue('a long letter');

  await first.part('composer').fill('a longer letter');
  await first.page.close();
  await expect((await browser.open(url)).part('composer')).toHaveValue('a longer letter');
});
