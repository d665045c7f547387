import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call } from '../../../test/support/api.js';
import { startEchoBot } from '../../../test/support/echo-bot.js';
import { textsOnceThereAre } from '../../../test/support/polling.js';
import { sharedServer } from '../../../test/support/widget-user.js';

const { server, cast } = await sharedServer();

/** The group has its first line and the bot's welcome. */
async function groupWithBot(t) {
  const echo = await startEchoBot();
  t.after(() => echo.stop());
  const [[mira], bot] = [await cast(t, 'Mira'), await server.addBot('Echo', echo.endpoint)];
  const id = await mira.groups.create([bot.id], {});
  await textsOnceThereAre(2, mira, id);
  return { echo, mira, bot, id, mention: `<at id="${bot.id}">@Echo</at>` };
}

test('in a group a bot hears only what mentions it, and answers everyone', async (t) => {
  const { echo, mira, bot, id, mention } = await groupWithBot(t);
  await mira.send(id, 'private');
  await mira.send(id, '<at id="*">@all</at> private');
  await mira.send(id, `<quote>${mention}</quote> private`);
  await mira.send(id, `${mention} private`, { messagetype: 'Text' });
  await mira.send(id, `${mention} ping`);
  assert.equal((await textsOnceThereAre(8, mira, id)).at(-1), 'Echo: @Echo ping');
  const [greeting, ...messages] = echo.activities;
  assert.deepEqual(greeting.conversation, { id, isGroup: true, conversationType: 'groupChat' });
  assert.deepEqual(
    messages.map(({ text, entities }) => [text, entities]),
    [['@Echo ping', [{ type: 'mention', text: '@Echo', mentioned: { id: bot.id } }]]],
  );
});

test('a bot writes only text, only in its own group, and only while it is a member', async (t) => {
  const { echo, mira, bot, id } = await groupWithBot(t);
  const [{ serviceUrl }] = echo.activities;
  const post = async (to, text = 'hello') =>
    (
      await call(`${serviceUrl}/v3/conversations/${to}/activities`, 'POST', {
        body: { type: 'message', text },
      })
    ).status;
  await assert.rejects(mira.groups.setRole(id, bot.id, 'admin'), { status: 403 });
  assert.equal(await post(id, '<addmember/>'), 200);
  const { messagetype, content } = (await mira.history(id)).at(-1);
  assert.deepEqual([messagetype, content], ['RichText', '&lt;addmember/&gt;']);
  assert.deepEqual(
    [await post(await mira.groups.create([], {})), await post('19:none@thread.skype')],
    [403, 403],
  );
  await mira.groups.remove(id, bot.id);
  assert.equal(await post(id), 403);
});
