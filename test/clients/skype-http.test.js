import assert from 'node:assert/strict';
import { on } from 'node:events';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { Resource } from '../../src/protocol/wire.ts';
import { serverFor } from '../support/server.js';

const require = createRequire(import.meta.url);
const { Api } = require('skype-http/api.js');
const { registerEndpoint } = require('skype-http/helpers/register-endpoint.js');
const messagesUri = require('skype-http/messages-uri.js');
const { requestIo } = require('skype-http/request-io.js');

const HOST = 'chat.test';
const FORMER_HOST = 'former.test';

/** The client's own transport, with our two host names mapped to loopback and any other refused. */
function loopbackIo(server) {
  const mapped = (method) => (options) => {
    const { host, pathname, search } = new URL(options.uri);
    assert.ok([HOST, FORMER_HOST].includes(host), `The client asked for ${host}`);
    const headers = { ...options.headers, host };
    return requestIo[method]({ ...options, uri: server.url + pathname + search, headers, proxy: null });
  };
  return { get: mapped('get'), post: mapped('post'), put: mapped('put') };
}

async function connect(t, firstHost = HOST) {
  // The client prints the reply to each send.
  t.mock.method(console, 'log', () => {});
  const server = await serverFor(t, { 'public-url': `https://${HOST}`, 'redirect-hosts': FORMER_HOST });
  const [mira, otto] = [await server.addUser('Mira'), await server.addUser('Otto')];
  const io = loopbackIo(server);
  const skypeToken = { value: mira.token };
  const registrationToken = await registerEndpoint(io, undefined, skypeToken, firstHost);
  return { io, mira, otto, api: new Api({ username: mira.name, skypeToken, registrationToken }, io) };
}

test('skype-http registers, following a redirect from a former host', async (t) => {
  const { host, endpointId, expirationDate } = (await connect(t, FORMER_HOST)).api.context.registrationToken;
  assert.equal(host, HOST);
  assert.match(endpointId, /^\{[\da-f-]{36}\}$/);
  assert.ok(expirationDate > new Date());
});

test('skype-http sends a message and lists the conversation', async (t) => {
  const { api, mira, otto } = await connect(t);
  const sent = await api.sendMessage({ textContent: 'Gate code is <b>4471</b>' }, otto.id);
  const [stored] = await otto.history(mira.id);
  assert.deepEqual([stored.id, stored.content], [sent.MessageId, 'Gate code is <b>4471</b>']);
  const conversations = await api.getConversations();
  assert.deepEqual(
    conversations.map(({ id, lastMessage }) => [id, lastMessage.id]),
    [[otto.id, stored.id]],
  );
  assert.deepEqual((await api.getConversation(otto.id)).members, [otto.id]);
});

test('skype-http understands every event that it is sent', async (t) => {
  const { api, io, mira, otto } = await connect(t);
  // The client subscribes only inside its sign-in to another service, so that one request is made here.
  const subscribed = await io.post({
    uri: messagesUri.subscriptions(HOST),
    headers: { RegistrationToken: api.context.registrationToken.raw },
    body: JSON.stringify({
      channelType: 'httpLongPoll',
      template: 'raw',
      interestedResources: Object.values(Resource),
    }),
  });
  assert.equal(subscribed.statusCode, 201);
  const events = on(api, 'event');
  const next = async () => (await events.next()).value[0].resource;
  await api.listen();
  try {
    const id = await otto.send(mira.id, 'hello', { clientmessageid: '41' });
    const message = await next();
    assert.deepEqual([message.content, message.from.raw, message.conversation], ['hello', otto.id, otto.id]);

    await otto.edit(mira.id, id, 'hello again');
    await otto.send(mira.id, '<p>html</p>', { messagetype: 'RichText/Html' });
    await mira.request('PUT', `/v1/users/ME/conversations/${otto.id}/properties?name=alerts`, {
      alerts: false,
    });
    await otto.send(mira.id, '', { messagetype: 'Control/Typing' });
    const { content, native } = await next();
    assert.deepEqual([content, native.skypeeditedid], ['hello again', '41']);
    const types = [await next(), await next(), await next()].map(({ type }) => type);
    assert.deepEqual(types, ['RichText', 'ConversationUpdate', 'Control/Typing']);
  } finally {
    await api.stopListening();
  }
});
