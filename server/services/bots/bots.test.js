import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { escapeMarkup } from '../../../src/rules/markup.ts';
import { call } from '../../../test/support/api.js';
import { startEchoBot } from '../../../test/support/echo-bot.js';
import { openEndpoint, textsOnceThereAre } from '../../../test/support/polling.js';
import { serverFor } from '../../../test/support/server.js';

async function withEchoBot(t) {
  const server = await serverFor(t);
  const echo = await startEchoBot();
  t.after(() => echo.stop());
  const bot = await server.addBot('Echo', echo.endpoint);
  const open = (user) => user.request('PUT', `/api/v1/bots/add/${bot.guid}`);
  return { server, echo, bot, open, guest: await server.addGuest() };
}

/** A bot that leaves its answer to `respond(activity, response)`. */
async function withScriptedBot(t, respond) {
  const http = createServer(
    (request, response) => void json(request).then((activity) => respond(activity, response)),
  );
  await once(http.listen(0, '127.0.0.1'), 'listening');
  t.after(() => http.close());
  const server = await serverFor(t);
  const bot = await server.addBot('Scripted', `http://127.0.0.1:${http.address().port}/`);
  return { bot, guest: await server.addGuest() };
}

const reply = (serviceUrl, conversationId, body) =>
  call(`${serviceUrl}/v3/conversations/${conversationId}/activities`, 'POST', { body });

test('a bot greets once, however often the conversation is opened', async (t) => {
  const { echo, bot, guest, open } = await withEchoBot(t);
  await Promise.all([open(guest), open(guest)]);
  assert.deepEqual(await textsOnceThereAre(1, guest, bot.id), ['Welcome!']);
  await open(guest);
  await guest.send(bot.id, 'hi');
  assert.deepEqual(await textsOnceThereAre(3, guest, bot.id), ['Welcome!', 'hi', 'Echo: hi']);
  assert.deepEqual(
    echo.activities.map(({ type }) => type),
    ['conversationUpdate', 'message'],
  );
  const { from, recipient, channelId } = echo.activities[1];
  assert.deepEqual([from.id, recipient.id, channelId], [guest.id, bot.id, 'webchat']);
});

test('a bot receives the typed text unchanged, in order, and once when a send is retried', async (t) => {
  const { echo, bot, guest } = await withEchoBot(t);
  const typed = ['23. Mai passt', 'if a <b && c> d then &amp;', '*two*\n_lines_', `${'a'.repeat(1999)}👩🏽‍🚀`];
  for (const [n, text] of [...typed.entries(), ...typed.entries()]) {
    await guest.send(bot.id, escapeMarkup(text), { clientmessageid: `${n}` });
  }
  const texts = await textsOnceThereAre(1 + 2 * typed.length, guest, bot.id);
  assert.deepEqual(
    echo.activities.slice(1).map(({ text }) => text),
    typed,
  );
  assert.deepEqual(
    texts.filter((text) => text.startsWith('Echo')),
    typed.map((text) => escapeMarkup(`Echo: ${text}`)),
  );
});

test('a serviceUrl lets a bot write to its own conversation and no other', async (t) => {
  const { server, echo, bot, guest, open } = await withEchoBot(t);
  const other = await server.addGuest();
  for (const user of [guest, other]) await open(user).then(() => textsOnceThereAre(1, user, bot.id));
  const [own, foreign] = echo.activities;
  const message = { type: 'message', text: 'later' };
  assert.equal((await reply(own.serviceUrl, foreign.conversation.id, message)).status, 403);
  assert.equal(
    (await reply(own.serviceUrl, own.conversation.id, { ...message, conversation: foreign.conversation }))
      .status,
    403,
  );
  assert.equal((await reply(`${server.url}/bots/guess`, own.conversation.id, message)).status, 403);
  const { body } = await reply(own.serviceUrl, own.conversation.id, message);
  assert.equal((await guest.history(bot.id)).at(-1).id, body.id);
  assert.equal((await other.history(bot.id)).length, 1);
});

test('a bot’s typing is shown, its plain text stays literal, and other activities are dropped', async (t) => {
  const { echo, bot, guest, open } = await withEchoBot(t);
  await open(guest).then(() => textsOnceThereAre(1, guest, bot.id));
  const endpoint = await openEndpoint(guest);
  const [{ serviceUrl, conversation }] = echo.activities;
  const shown = async (activity) => [
    (await reply(serviceUrl, conversation.id, activity)).status,
    ...(await endpoint.take()).flatMap(({ resource }) => [resource.messagetype, resource.content]),
  ];
  assert.deepEqual(await shown({ type: 'typing' }), [200, 'Control/Typing', '']);
  assert.deepEqual(await shown({ type: 'message', text: '<b>', textFormat: 'plain' }), [200, 'Text', '<b>']);
  assert.deepEqual(await shown({ type: 'trace' }), [200]);
  assert.deepEqual(await shown({ type: 'message', attachments: [{}] }), [400]);
});

for (const restarts of [false, true]) {
  test(`messages wait for a bot that is down${restarts ? ', across a restart of the server' : ''}`, async (t) => {
    const { server, echo, bot, guest } = await withEchoBot(t);
    const attempted = new Promise((resolve) => t.mock.method(server.app.log, 'warn', resolve));
    await echo.stop();
    await guest.send(bot.id, 'one');
    await guest.send(bot.id, 'two');
    assert.equal((await attempted).willRetry, true);
    if (restarts) await server.close();
    const back = await startEchoBot(Number(new URL(echo.endpoint).port));
    t.after(() => back.stop());
    if (restarts) await server.restart();
    assert.deepEqual(await textsOnceThereAre(5, guest, bot.id), [
      'one',
      'two',
      'Welcome!',
      'Echo: one',
      'Echo: two',
    ]);
  });
}

test('a send is answered while the bot is still thinking', async (t) => {
  let finishTurn;
  const thinking = new Promise((resolve) => (finishTurn = resolve));
  const { bot, guest } = await withScriptedBot(t, (_activity, response) =>
    thinking.then(() => response.end()),
  );
  assert.ok(await guest.send(bot.id, 'take your time'));
  finishTurn();
});

test('an activity that a bot refuses, redirects or keeps failing on does not block the next', async (t) => {
  const received = [];
  const { bot, guest } = await withScriptedBot(t, async ({ text, serviceUrl, conversation }, response) => {
    if (text) received.push(text);
    if (text === '200') await reply(serviceUrl, conversation.id, { type: 'message', text: 'done' });
    response.writeHead(Number(text ?? 200), { location: '/elsewhere' }).end();
  });
  for (const status of ['400', '307', '500', '200']) await guest.send(bot.id, status);
  await textsOnceThereAre(5, guest, bot.id);
  assert.deepEqual(received, ['400', '307', '500', '500', '500', '200']);
});
