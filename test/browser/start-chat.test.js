import { chatPage, expect, test } from './fixtures.js';

const callOn = (page, server) => (name, argument) =>
  page.evaluate(
    async ([url, key, value]) => (await import(url))[key](value),
    [`${server.url}/swc.js`, name, argument],
  );

test('with no element on the page, it adds a launcher, which closeAllChats takes away', async ({
  server,
  site,
  bot,
  person,
}) => {
  const chat = await (await person()).open(site('<button>Help</button>'));
  const call = callOn(chat.page, server);
  for (const options of [
    undefined,
    { conversationId: '7:x' },
    { conversationId: 'mira', conversationType: 'agent' },
    { conversationId: 'mira', conversationType: 'pet' },
  ])
    await call('startChat', options);
  expect((await chat.events('error')).map(({ code }) => code)).toEqual([10_002, 10_502, 10_002, 1400]);
  await expect(chat.root).toHaveCount(0);

  await chat.page.getByRole('button', { name: 'Help' }).focus();
  await call('startChat', { ConversationId: bot.guid, ConversationType: 'agent' });
  await expect(chat.part('composer')).toBeFocused();
  await call('addMask', String.raw`\d{4}`);
  await chat.say('PIN 1234');
  await expect(chat.texts).toContainText(['Echo: PIN ####']);
  await call('startChat', { conversationId: bot.id, title: 'Sales', style: 'compact' });
  await expect(chat.part('transcript')).toHaveClass(/compact/);
  await expect(chat.page.getByRole('heading', { name: 'Sales' })).toHaveCount(1);

  await call('startChat', { conversationId: [bot.id], newChat: true });
  expect((await chat.events('error')).slice(4), 'a guest makes no group').toMatchObject([{ code: 100_001 }]);
  await call('closeAllChats');
  await expect(chat.root).toHaveCount(0);
  await expect(chat.page.getByRole('button', { name: 'Help' })).toBeFocused();
});

test('it prefers the chat for that target, then one with none, and applies each option', async ({
  server,
  site,
  person,
}) => {
  const [ann, otto, pia] = await Promise.all(
    ['Ann', 'Otto', 'Pia'].map((name) => server.addUser(name, { openToGuests: true })),
  );
  const tags = `<swc-chat token="${ann.token}" style="width:400px"></swc-chat><swc-chat launcher contact-id="${otto.name}"></swc-chat>`;
  const inline = await (await person()).open(site(tags));
  const { page } = inline;
  const launcher = chatPage(page, page.locator('swc-chat[launcher]'));
  const call = callOn(page, server);
  const heading = inline.part('header').getByRole('heading');

  await call('startChat', { conversationId: otto.name.toUpperCase() });
  await expect(launcher.part('composer')).toBeFocused();
  await expect(inline.part('header')).toHaveCount(0);

  await call('startChat', {
    conversationId: pia.id,
    title: 'Billing',
    setConversationTopic: true,
    disableAvatarClickAction: true,
  });
  await expect(inline.part('subtitle')).toContainText('Pia');
  await expect(heading).toHaveText('Billing');
  await expect(inline.part('composer')).toBeFocused();
  await expect(inline.part('details')).toHaveCount(0);

  await call('startChat', {
    conversationId: [otto.name, pia.name],
    newChat: true,
    title: 'Launch',
    setConversationTopic: true,
  });
  await expect(inline.part('subtitle')).toHaveText('3 members');
  await expect(inline.part('details')).toBeVisible();
  const { conversationId } = (await inline.events('conversation-open')).at(-1);
  const topic = async () =>
    (await otto.request('GET', `/v1/threads/${conversationId}`)).body.properties.topic;
  expect(await topic()).toBe('Launch');
  await call('startChat', {
    conversationId,
    conversationType: 'group',
    title: 'Lift-off',
    setConversationTopic: true,
  });
  await expect(heading).toHaveText('Lift-off');
  expect(await topic()).toBe('Lift-off');

  const threadId = await otto.createGroup([], { topic: 'Open house', joiningenabled: 'true' });
  const { url } = (await otto.request('POST', '/invite/v1/meetings', { threadId })).body;
  await call('startChat', { conversationId: url });
  await inline.root.getByRole('button', { name: /^Join/ }).click();
  await expect(heading).toHaveText('Open house');

  await call('closeAllChats');
  await expect(launcher.part('panel')).toBeHidden();
  await expect(inline.part('header')).toHaveCount(0);
  expect([await page.locator('swc-chat').count(), await inline.events('error')]).toEqual([2, []]);
});

test('a closed launcher reports an unusable value once it is opened', async ({ site, person }) => {
  const chat = await (await person()).open(site('<swc-chat launcher data-id="7:mira"></swc-chat>'));
  await chat.part('launcher').click();
  await expect(chat.root.getByRole('alert')).toContainText('data-id="7:mira"');
  expect(await chat.events('error')).toMatchObject([{ code: 10_502 }]);
});
