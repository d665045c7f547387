import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, before, test } from 'node:test';
import { parseCard } from '../../src/rules/card.ts';
import { CARD_TYPE } from '../../src/rules/message.ts';
import { call } from '../../test/support/api.js';
import { startServer } from '../../test/support/server.js';

// The least friendly setting for a bot with no app id. The SDK reads it as it loads.
Object.assign(process.env, {
  NODE_ENV: 'production',
  clientId: 'stray',
  Connections__other__Settings__ClientId: 'stray',
  ConnectionsMap__0__Connection: 'missing',
});
const { startDemoBot } = await import('./host.ts');

const TIME_LIMIT = { timeout: 60_000 };
let server;
let bot;
let botId;

before(async () => {
  [server, bot] = await Promise.all([startServer(), startDemoBot()]);
  botId = (await server.addBot('Sprout', bot.endpoint)).id;
});

after(async () => {
  await server?.dispose();
  await bot?.stop();
});

/** A guest, and a way to read what the bot sends it up to the message that matches. */
async function visit() {
  const guest = await server.addGuest();
  const endpoint = `/v1/users/ME/endpoints/${randomUUID()}`;
  await guest.request('PUT', endpoint, {});
  const subscription = await guest.request('POST', `${endpoint}/subscriptions`, {
    channelType: 'httpLongPoll',
    interestedResources: ['/v1/users/ME/conversations/ALL/messages'],
  });
  assert.equal(subscription.status, 201);
  let { cursor } = subscription.body;

  async function hearUntil(pattern) {
    const heard = [];
    while (!heard.some(({ content }) => pattern.test(content))) {
      const { body } = await guest.request('POST', `${endpoint}/subscriptions/0/poll`, { cursor });
      cursor = body.cursor;
      heard.push(
        ...body.eventMessages.map(({ resource }) => resource).filter(({ from }) => from?.endsWith(botId)),
      );
    }
    return heard.filter(({ messagetype }) => messagetype === 'RichText').map(({ content }) => content);
  }
  return { guest, hearUntil };
}

test('greets a visitor once, then answers each message in order', TIME_LIMIT, async () => {
  const { guest, hearUntil } = await visit();
  await guest.send(botId, 'Where is FM-1042?');
  await guest.send(botId, 'Do you sell tractors?');
  const heard = await hearUntil(/tractors/);
  assert.equal(heard.length, 3);
  assert.match(heard[0], /I’m \*\*Sprout\*\*/);
  assert.match(heard[1], /On its way/);
  assert.match(heard[2], /“Do you sell tractors\?”/);
});

test('shows its plants as cards, and takes a booking from its form', TIME_LIMIT, async () => {
  const { guest, hearUntil } = await visit();
  await guest.send(botId, 'Show plants');
  await guest.send(botId, 'Book a workshop');
  const value = { name: '*Zoë*', day: 'Wednesday' };
  await guest.request('POST', `/v1/agents/${botId}/activities`, { type: 'message', value });
  assert.match((await hearUntil(/on the list/)).at(-1), /Wednesday[^]*“\\\*Zoë\\\*”/);
  const cards = (await guest.history(botId)).filter(({ messagetype }) => messagetype === CARD_TYPE);
  assert.deepEqual(
    cards.map(({ content }) => parseCard(content).payload.attachments.length),
    [4, 1],
  );
});

test('listens on loopback, at its secret path alone', async () => {
  assert.equal(new URL(bot.endpoint).hostname, '127.0.0.1');
  for (const path of ['/messages', '/guess/messages']) {
    assert.equal((await call(new URL(path, bot.endpoint), 'POST')).status, 404);
  }
});
