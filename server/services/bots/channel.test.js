import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { MAX_CARD_BYTES, parseCard } from '../../../src/rules/card.ts';
import { befriend, call } from '../../../test/support/api.js';
import { textsOnceThereAre } from '../../../test/support/polling.js';
import { SDKS, startBot } from '../../../test/support/sdk-bot.js';
import { serverFor } from '../../../test/support/server.js';

const HERO = 'application/vnd.microsoft.card.hero';

async function withBot(t, sdk, onTurn) {
  const server = await serverFor(t);
  const adapter = await SDKS[sdk]();
  const running = await startBot(adapter, onTurn);
  t.after(() => running.stop());
  const bot = { ...running, ...(await server.addBot('Shop', running.endpoint)) };
  return { server, adapter, bot, guest: await server.addGuest() };
}

const onMessage = (answer) => (context) =>
  context.activity.type === 'message' ? answer(context) : undefined;
const messagesTo = (bot) => bot.activities.filter(({ type }) => type === 'message');

async function activityFor(sdk, fields) {
  return sdk === 'agents' ? (await import('@microsoft/agents-activity')).Activity.fromObject(fields) : fields;
}

for (const sdk of Object.keys(SDKS)) {
  test(`a bot on ${sdk} sends a card, and changes and deletes what it has said`, async (t) => {
    const content = { title: 'Größe <b>', buttons: [{ type: 'imBack', title: 'M', value: 'm' }] };
    const { bot, guest } = await withBot(
      t,
      sdk,
      onMessage(async (context) => {
        const [first, second] = [await context.sendActivity('one'), await context.sendActivity('two')];
        await context.updateActivity(
          await activityFor(sdk, { type: 'message', id: first.id, text: 'one, mended' }),
        );
        await context.deleteActivity(second.id);
        await context.sendActivity(
          await activityFor(sdk, { type: 'message', attachments: [{ contentType: HERO, content }] }),
        );
      }),
    );
    await guest.send(bot.id, 'go');
    const [, mended, deleted, card] = await textsOnceThereAre(4, guest, bot.id);
    assert.deepEqual([mended, deleted], ['one, mended', '']);
    const { fallback, payload } = parseCard(card);
    assert.deepEqual([fallback, payload.attachments], ['Größe <b>', [{ contentType: HERO, content }]]);
  });

  test(`a bot on ${sdk} answers an invoke, and gets an event with the user’s locale`, async (t) => {
    const { bot, guest } = await withBot(t, sdk, async (context) => {
      const { type, name, value, locale } = context.activity;
      if (type === 'event') await context.sendActivity(`${name} ${value.n} ${locale}`);
      const answer = { type: 'invokeResponse', value: { status: 200, body: { twice: value?.n * 2 } } };
      if (type === 'invoke') await context.sendActivity(await activityFor(sdk, answer));
    });
    const post = (route, body) =>
      guest.request('POST', `/v1/agents/${bot.id}/${route}`, body, { 'accept-language': 'de-CH,de;q=0.9' });
    assert.deepEqual((await post('invoke', { name: 'double', value: { n: 4 } })).body, {
      status: 200,
      body: { twice: 8 },
    });
    assert.equal((await post('activities', { type: 'event', name: 'cart', value: { n: 3 } })).status, 202);
    assert.deepEqual(await textsOnceThereAre(1, guest, bot.id), ['cart 3 de-CH']);
  });

  test(`a bot on ${sdk} writes later, outside any turn`, async (t) => {
    const { promise: reference, resolve } = withResolvers();
    const { TurnContext } = await import('botbuilder');
    const { adapter, bot, guest } = await withBot(
      t,
      sdk,
      onMessage(({ activity }) =>
        resolve(
          sdk === 'agents'
            ? activity.getConversationReference()
            : TurnContext.getConversationReference(activity),
        ),
      ),
    );
    await guest.send(bot.id, 'remind me');
    const remind = (context) => context.sendActivity('It is time');
    if (sdk === 'agents') await adapter.continueConversation('any', await reference, remind);
    else await adapter.continueConversationAsync('', await reference, remind);
    assert.deepEqual(await textsOnceThereAre(2, guest, bot.id), ['remind me', 'It is time']);
  });
}

function withResolvers() {
  const parts = {};
  parts.promise = new Promise((resolve) => (parts.resolve = resolve));
  return parts;
}

test('in a group a bot hears mentions and its own buttons, and can list the members', async (t) => {
  const { server, bot } = await withBot(
    t,
    'botbuilder',
    onMessage(async (context) => {
      const connector = context.turnState.get(context.adapter.ConnectorClientKey);
      const members = await connector.conversations.getConversationMembers(context.activity.conversation.id);
      await context.sendActivity(`${members.map(({ name }) => name).toSorted()}`);
    }),
  );
  const [ann, otto] = await Promise.all([server.addUser('Ann'), server.addUser('Otto')]);
  await befriend(ann, otto);
  const group = await ann.createGroup([{ id: otto.id }, { id: bot.id }]);
  const before = (await ann.history(group)).length;
  await ann.send(group, 'only for Otto');
  await ann.send(group, `<at id="${bot.id}">Shop</at> who is here?`);
  assert.equal((await textsOnceThereAre(before + 3, ann, group)).at(-1), 'Ann,Otto,Shop');

  const press = {
    type: 'message',
    conversationId: group,
    text: 'buy',
    value: { sku: 7 },
    displayText: 'I’ll take it',
  };
  await otto.request('POST', `/v1/agents/${bot.id}/activities`, press);
  assert.equal((await textsOnceThereAre(before + 5, ann, group)).at(-2), 'I’ll take it');
  assert.deepEqual(
    messagesTo(bot).map(({ text, value, from }) => [text, value, from.id]),
    [
      ['Shop who is here?', undefined, ann.id],
      ['buy', { sku: 7 }, otto.id],
    ],
  );
  const stranger = await server.addGuest();
  assert.equal((await stranger.request('POST', `/v1/agents/${bot.id}/activities`, press)).status, 404);
});

test('a serviceUrl opens no other conversation, by any route', async (t) => {
  const { server, bot, guest } = await withBot(
    t,
    'agents',
    onMessage((context) => context.sendActivity('hello')),
  );
  const other = await server.addGuest();
  for (const user of [guest, other]) {
    await user.send(bot.id, 'hi');
    await textsOnceThereAre(2, user, bot.id);
  }
  const [own, foreign] = messagesTo(bot);
  const [asked] = await guest.history(bot.id);
  const body = { type: 'message', text: 'forged' };
  const status = async (method, { conversation }, path) =>
    (
      await call(`${own.serviceUrl}/v3/conversations/${conversation.id}/${path}`, method, {
        body: method === 'GET' ? undefined : body,
      })
    ).status;
  for (const [method, path] of [
    ['POST', 'activities'],
    ['PUT', 'activities/1'],
    ['DELETE', 'activities/1'],
    ['GET', 'members'],
  ])
    assert.equal(await status(method, foreign, path), 403, `${method} ${path}`);
  const start = await call(`${own.serviceUrl}/v3/conversations`, 'POST', {
    body: { members: [{ id: other.id }], activity: body },
  });
  assert.equal(start.status, 403);
  assert.ok((await status('PUT', own, `activities/${asked.id}`)) >= 400);
  assert.deepEqual(await textsOnceThereAre(2, guest, bot.id), ['hi', 'hello']);
});

test('a card past the limit is kept as its fallback text, and only a bot may send one', async (t) => {
  const content = { title: 'Catalogue', text: 'x'.repeat(MAX_CARD_BYTES) };
  const { bot, guest } = await withBot(
    t,
    'botbuilder',
    onMessage((context) => context.sendActivity({ attachments: [{ contentType: HERO, content }] })),
  );
  await guest.send(bot.id, 'go');
  const [, card] = await textsOnceThereAre(2, guest, bot.id);
  assert.deepEqual(parseCard(card), { fallback: 'Catalogue', payload: undefined });
  await assert.rejects(guest.send(bot.id, card, { messagetype: 'RichText/Media_Card' }), /got 40[03]/);
});

/** The set-ups of docs/bots.md. */
const SIGNED = {
  async agents(url, appId) {
    const { authorizeJWT, CloudAdapter } = await import('@microsoft/agents-hosting');
    const connection = {
      clientId: appId,
      authority: `${url}/bots`,
    };
    const verify = authorizeJWT({ ...connection, connections: new Map([['swc', connection]]) });
    const guard = (request, response, next) =>
      verify(request, response, () => {
        delete request.user;
        next();
      });
    return [new CloudAdapter(), { guard }];
  },
  async botbuilder(url, appId) {
    const { CloudAdapter, ConfigurationBotFrameworkAuthentication } = await import('botbuilder');
    const settings = {
      MicrosoftAppId: appId,
      ToBotFromChannelOpenIdMetadataUrl: `${url}/bots/.well-known/openid-configuration`,
      ToBotFromChannelTokenIssuer: `${url}/bots`,
    };
    const credentials = {
      isValidAppId: async (id) => id === appId,
      isAuthenticationDisabled: async () => false,
      createCredentials: async () => ({ signRequest: async (request) => request }),
    };
    return [new CloudAdapter(new ConfigurationBotFrameworkAuthentication(settings, credentials))];
  },
};

for (const [sdk, setUp] of Object.entries(SIGNED)) {
  test(`a bot on ${sdk} that checks signatures takes the server’s requests, and no others`, async (t) => {
    const server = await serverFor(t);
    const [guid, appId] = [randomUUID(), randomUUID()];
    const [adapter, options] = await setUp(server.url, appId);
    const bot = await startBot(
      adapter,
      onMessage((context) => context.sendActivity('verified')),
      options,
    );
    t.after(() => bot.stop());
    await server.admin('PUT', `/bots/${guid}`, { displayName: 'Strict', endpoint: bot.endpoint, appId });
    const guest = await server.addGuest();
    await guest.send(`28:${guid}`, 'hi');
    assert.deepEqual(await textsOnceThereAre(2, guest, `28:${guid}`), ['hi', 'verified']);
    assert.equal((await call(bot.endpoint, 'POST', { body: bot.activities.at(-1) })).status, 401);
  });
}
