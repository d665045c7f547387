import { startEchoBot } from '../support/echo-bot.js';
import { expect, isSend, test } from './fixtures.js';

for (const transport of ['socket', 'poll']) {
  test.describe(`by ${transport}`, () => {
    const attribute = `transport="${transport}"`;

    test('one side goes offline and keeps typing, the server is killed, and both end with the same conversation', async ({
      server,
      pair,
      person,
    }) => {
      const [annsBrowser, ottosBrowser] = [await person(), await person()];
      const ann = await annsBrowser.open(pair.pageOf(pair.ann, pair.otto, attribute));
      const otto = await ottosBrowser.open(pair.pageOf(pair.otto, pair.ann, attribute));
      await ann.say('A1');
      await expect(otto.texts).toHaveText(['A1']);

      await annsBrowser.context.setOffline(true);
      await expect(ann.part('connection')).toContainText('offline');
      await otto.say('O1');
      await expect(otto.part('outgoing', 'sent')).toHaveCount(1);
      await ann.say('A2');
      await server.stop('SIGKILL');
      await expect(otto.part('connection')).toContainText('Reconnecting');
      await otto.say('O2');
      await ann.say('A3');
      await expect(ann.part('pending')).toHaveCount(2);
      await server.start();
      await expect(otto.part('outgoing', 'sent')).toHaveCount(2, { timeout: 60_000 });
      await annsBrowser.context.setOffline(false);

      const whole = ['A1', 'O1', 'O2', 'A2', 'A3'];
      for (const side of [ann, otto]) {
        await expect(side.part('message', 'sent')).toHaveCount(5);
        await expect(side.texts).toHaveText(whole);
        await expect(side.part('connection')).toHaveCount(0);
        await side.online(transport);
      }
      expect(await pair.stored()).toEqual(whole);
      expect((await ann.events('message')).map(({ text }) => text)).toEqual(['O1', 'O2']);
    });

    test('a connection that stops carrying data is noticed and said, and the gap is filled', async ({
      pair,
      faultProxy,
      person,
    }) => {
      const browser = await person();
      await browser.context.clock.install();
      const chat = await browser.open(pair.pageOf(pair.ann, pair.otto, attribute, { from: faultProxy.url }));
      await chat.online(transport);
      await expect(chat.part('empty')).toBeVisible();
      faultProxy.stall();
      await pair.otto.send(pair.ann.id, 'into the void');
      await browser.context.clock.runFor(46_000);
      await expect(chat.part('connection')).toContainText('Reconnecting');
      faultProxy.resume();
      faultProxy.cut();
      await expect(chat.texts).toHaveText(['into the void'], { timeout: 60_000 });
      await expect(chat.part('connection')).toHaveCount(0);
    });

    test('after time away the view equals a fresh load', async ({ pair, person }) => {
      const { ann, otto } = pair;
      const [edited, deleted] = [await otto.send(ann.id, 'typo'), await otto.send(ann.id, 'regret')];
      const browser = await person();
      const url = pair.pageOf(ann, otto, attribute);
      const chat = await browser.open(url);
      await expect(chat.texts).toHaveCount(2);
      await browser.context.setOffline(true);
      await otto.edit(ann.id, edited, 'mended');
      await otto.remove(ann.id, deleted);
      await otto.send(ann.id, 'news');
      await ann.send(otto.id, 'from my phone');
      await browser.context.setOffline(false);

      const expected = ['mended', 'This message was deleted', 'news', 'from my phone'];
      const fresh = await (await person()).open(url);
      for (const view of [chat, fresh]) await expect(view.texts).toHaveText(expected);
      // The splitter marks where this visit's reading began, so it alone may differ.
      const shownIn = async (view) =>
        (await view.part('transcript').textContent()).replace('New messages', '');
      expect(await shownIn(chat)).toBe(await shownIn(fresh));
    });
  });
}

test('the socket is the default, and gives way to the long poll where it is blocked', async ({
  pair,
  person,
}) => {
  await (await pair.open()).online('socket');

  const browser = await person();
  await browser.context.routeWebSocket(/./, (socket) => socket.close());
  const chat = await browser.open(pair.pageOf(pair.ann, pair.otto));
  await chat.online('poll');
  await pair.otto.send(pair.ann.id, 'the slow way');
  await expect(chat.texts).toHaveText(['the slow way']);
});

test('a socket that is swallowed delays neither the first paint nor the messages', async ({
  pair,
  person,
}) => {
  await pair.otto.send(pair.ann.id, 'history');
  const browser = await person();
  await browser.context.routeWebSocket(/./, () => undefined);
  const chat = await browser.open(pair.pageOf(pair.ann, pair.otto));
  await pair.otto.send(pair.ann.id, 'live');
  await expect(chat.texts).toHaveText(['history', 'live']);
  await chat.online('poll');
});

test('a server that is restarted politely gets its clients back on the socket', async ({ server, pair }) => {
  const chat = await pair.open();
  await chat.online();
  await server.stop('SIGTERM');
  await expect(chat.part('connection')).toBeVisible();
  await server.start();
  await pair.otto.send(pair.ann.id, 'back again');
  await expect(chat.texts).toHaveText(['back again'], { timeout: 60_000 });
  await chat.online();
});

test('when the reply to a send is lost, each side has one message, marked sent', async ({ pair, person }) => {
  const browser = await person();
  // With no events either, only the repeated request can confirm the message.
  await browser.context.routeWebSocket(/./, () => undefined);
  const chat = await browser.open(pair.pageOf(pair.ann, pair.otto, 'transport="socket"'));
  await expect(chat.part('empty')).toBeVisible();
  let sends = 0;
  await chat.page.route('**/messages', async (route, request) => {
    if (!isSend(request) || ++sends > 2) return route.fallback();
    await route.fetch();
    return route.abort();
  });
  await chat.say('once');
  await expect(chat.part('message', 'sent')).toHaveCount(1);
  expect([sends, await pair.stored()]).toEqual([3, ['once']]);
  expect(await chat.events('message-sent')).toHaveLength(1);
});

test('messages written while the server is away survive a reload and go out in order', async ({
  pair,
  faultProxy,
}) => {
  const chat = await pair.open(`server="${faultProxy.url}"`);
  await chat.online();
  faultProxy.stall();
  for (const text of ['one', 'two', 'three']) await chat.say(text);
  await chat.page.reload();
  await expect(chat.part('message', 'pending')).toHaveCount(3);
  faultProxy.resume();
  faultProxy.cut();
  await expect(chat.part('message', 'sent')).toHaveCount(3);
  expect(await pair.stored()).toEqual(['one', 'two', 'three']);
});

test('with storage blocked, a guest chats from memory, offline too', async ({ site, bot, person }) => {
  const browser = await person();
  await browser.context.addInitScript(() => {
    const refusal = () => new DOMException('Access is denied', 'SecurityError');
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw refusal();
        },
      });
    }
    if (navigator.locks) navigator.locks.request = () => Promise.reject(refusal());
  });
  const chat = await browser.open(site(`<swc-chat bot-id="${bot.guid}"></swc-chat>`));
  await expect(chat.texts).toHaveText(['Welcome!']);
  await browser.context.setOffline(true);
  await chat.say('hello');
  await browser.context.setOffline(false);
  await expect(chat.texts).toHaveText(['Welcome!', 'hello', 'Echo: hello']);
});

test('a message to a bot that takes 25 s is sent at once and never marked failed', async ({
  server,
  site,
  person,
}) => {
  let answer;
  const thinking = new Promise((resolve) => (answer = resolve));
  const bot = await startEchoBot(0, () => thinking);
  const { guid } = await server.addBot('Slow', bot.endpoint);
  const browser = await person();
  await browser.context.clock.install();
  const chat = await browser.open(site(`<swc-chat bot-id="${guid}"></swc-chat>`));
  await expect(chat.texts).toHaveText(['Welcome!']);
  await chat.say('think hard');
  await expect(chat.part('outgoing', 'sent')).toBeVisible();
  await browser.context.clock.runFor(25_000);
  await expect(chat.part('outgoing', 'sent')).toBeVisible();
  answer();
  await expect(chat.texts).toHaveText(['Welcome!', 'think hard', 'Echo: think hard']);
  expect(await chat.events('error')).toEqual([]);
  await bot.stop();
});

test('a clock seven minutes slow and three sends in one millisecond give one order and true counts', async ({
  site,
  pair,
  person,
}) => {
  const { ann, otto } = pair;
  await otto.send(ann.id, 'zero');
  const browser = await person();
  await browser.context.clock.setFixedTime(Date.now() - 7 * 60_000);
  const chat = await browser.open(pair.pageOf(ann, otto));
  const { page: inbox } = await (
    await person()
  ).open(site(`<swc-recents token="${otto.token}"></swc-recents>`));
  await expect(chat.texts).toHaveText(['zero']);
  await chat.root.evaluate((element) =>
    Promise.all(['one', 'two', 'three'].map((text) => element.send(text))),
  );
  await expect(chat.texts).toHaveText(['zero', 'one', 'two', 'three']);
  await expect(inbox.locator('[part=unread]')).toHaveText('3');
  await otto.send(ann.id, 'four');
  await expect(chat.texts).toHaveText(await pair.stored());
  await expect
    .poll(async () => (await ann.request('GET', `/v1/users/ME/conversations/${otto.id}`)).body.unreadCount)
    .toBe(0);
});
