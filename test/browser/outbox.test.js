import { expect, isSend, test } from './fixtures.js';

const failSends = (chat) =>
  chat.page.route('**/messages', (route, request) => (isSend(request) ? route.abort() : route.fallback()));

test('a message deleted in one tab is not sent by another', async ({ pair, person }) => {
  const browser = await person();
  const url = pair.pageOf(pair.ann, pair.otto);
  await browser.context.route('**/messages', (route, request) =>
    request.postData()?.includes('regret') ? route.abort() : route.fallback(),
  );
  const first = await browser.open(url);
  await first.say('regret');
  const second = await browser.open(url);
  await expect(second.texts).toHaveText(['regret']);
  await first.root.getByRole('button', { name: 'Delete' }).click();
  await expect(second.texts).toHaveCount(0);
});

test('what a closed tab left goes out before the next message', async ({ pair, person }) => {
  const browser = await person();
  const url = pair.pageOf(pair.ann, pair.otto);
  const [stays, closes] = [await browser.open(url), await browser.open(url)];
  // A tab that is still starting would pick the message up itself.
  for (const tab of [stays, closes]) await tab.online();
  await failSends(closes);
  await closes.say('left');
  await expect(closes.part('failed')).toBeVisible();
  await closes.page.close();
  await stays.say('later');
  await expect.poll(pair.stored).toEqual(['left', 'later']);
});

test('a message that did not get through is tried again by itself, with no connection for events', async ({
  pair,
  person,
}) => {
  const browser = await person();
  await browser.context.clock.install();
  await browser.context.routeWebSocket(/./, (socket) => socket.close());
  const chat = await browser.open(pair.pageOf(pair.ann, pair.otto, 'transport="socket"'));
  let failures = 0;
  await chat.page.route('**/messages', (route, request) =>
    isSend(request) && failures++ < 4 ? route.abort() : route.fallback(),
  );
  await chat.say('in the end');
  await expect
    .poll(async () => (await browser.context.clock.runFor(2000), pair.stored()))
    .toEqual(['in the end']);
});

test('a proxy’s own 401 costs neither the guest nor the order of messages', async ({ site, bot, person }) => {
  const chat = await (await person()).open(site(`<swc-chat bot-id="${bot.guid}"></swc-chat>`));
  await expect(chat.texts).toHaveText(['Welcome!']);
  const page = {
    status: 401,
    contentType: 'text/html',
    headers: { 'access-control-allow-origin': '*' },
    body: 'No',
  };
  await chat.page.route(/\/(v1|invite)\//, (route) => route.fulfill(page));
  await chat.say('first');
  await expect(chat.part('failed')).toBeVisible();
  await chat.page.unrouteAll();
  await chat.say('second');
  await expect(chat.part('outgoing', 'sent')).toHaveText([/first/, /second/]);
  expect(await chat.events('auth-change')).toHaveLength(2);
});

test('with a provider, unsent messages survive reloads while the server is away', async ({
  site,
  pair,
  faultProxy,
  person,
}) => {
  const { ann, otto } = pair;
  const script = `<script>document.querySelector('swc-chat').tokenProvider = async () => '${ann.token}'</script>`;
  const url = site(`<swc-chat server="${faultProxy.url}" contact-id="${otto.name}"></swc-chat>${script}`);
  faultProxy.stall();
  const chat = await (await person()).open(url);
  for (const [count, text] of ['one', 'two'].entries()) {
    await chat.say(text);
    await chat.page.reload();
    await expect(chat.part('pending')).toHaveCount(count + 1);
  }
  faultProxy.resume();
  faultProxy.cut();
  await expect.poll(pair.stored).toEqual(['one', 'two']);
});

test('an element that gets its token a moment after re-mounting keeps what was unsent', async ({ pair }) => {
  const chat = await pair.open();
  await failSends(chat);
  await chat.say('queued');
  await chat.part('composer').fill('a draft');
  await chat.root.evaluate((element) => {
    element.replaceWith(Object.assign(document.createElement('swc-chat'), { contactId: element.contactId }));
  });
  await expect.poll(chat.user).toMatchObject({ isGuest: true });
  await chat.page.unrouteAll();
  await chat.root.evaluate((element, token) => (element.token = token), pair.ann.token);
  await expect(chat.part('sent')).toContainText('queued');
  await expect(chat.part('composer')).toHaveValue('a draft');
});
