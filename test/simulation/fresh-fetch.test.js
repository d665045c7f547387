import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { conversationPath } from '../../src/protocol/paths.ts';
import { formatHorizon } from '../../src/rules/horizon.ts';
import { befriend } from '../support/api.js';
import { startEchoBot } from '../support/echo-bot.js';
import { assertEqualsFreshFetch, assertEventsSuffice, caughtUp } from '../support/fresh-fetch.js';
import { clientFor, until } from '../support/node-client.js';
import { textsOnceThereAre } from '../support/polling.js';
import { startServer } from '../support/server.js';

let server;
let echoBot;
before(async () => ([server, echoBot] = await Promise.all([startServer(), startEchoBot()])));
after(() => server.dispose().then(() => echoBot.stop()));

async function setProperty(user, peer, name, value) {
  const path = `${conversationPath(peer.id)}/properties?name=${name}`;
  assert.equal((await user.request('PUT', path, { [name]: value })).status, 200);
}

const rename = (user, displayName) => server.admin('PUT', `/users/${user.name}`, { displayName });

/** Mira's client is watched. She has three messages with Otto, a newer one from Pia, and none with Ravi. */
async function scene(t, transport) {
  const [mira, otto, pia, ravi] = await Promise.all(
    ['Mira', 'Otto', 'Pia', 'Ravi'].map((name) => server.addUser(name)),
  );
  await befriend(mira, otto);
  const mine = await mira.send(otto.id, 'mine');
  const earlier = await otto.send(mira.id, 'earlier', { clientmessageid: '1001' });
  const last = await otto.send(mira.id, 'last');
  await pia.send(mira.id, 'newer');
  const live = await clientFor(t, mira, { transport });
  const open = (id) => {
    const conversation = live.session.conversations.ensure(id);
    conversation.open();
    return caughtUp(live, mira).then(() => conversation);
  };
  return { mira, otto, ravi, mine, earlier, last, live, open };
}

/** Each is tried with Otto's conversation open and with it closed. */
const ACTIONS = {
  'a message from the other side': ({ mira, otto }) => otto.send(mira.id, 'new'),
  'a send from here': ({ live, otto }) => live.send(otto.id, 'a <b> & c'),
  'a send from another device': ({ mira, otto }) => mira.send(otto.id, 'from the phone'),
  'a stranger’s first message': ({ mira, ravi }) => ravi.send(mira.id, 'hello'),
  'a first message to a stranger': ({ live, ravi }) => live.send(ravi.id, 'hello'),
  'an edit of the last message': ({ mira, otto, last }) => otto.edit(mira.id, last, 'changed'),
  'a delete of the last message': ({ mira, otto, last }) => otto.remove(mira.id, last),
  'a delete of an earlier unread message': ({ mira, otto, earlier }) => otto.remove(mira.id, earlier),
  'a delete in the old form': ({ mira, otto }) => otto.send(mira.id, '', { skypeeditedid: '1001' }),
  'reading part of it on another device': ({ mira, otto, earlier }) =>
    setProperty(mira, otto, 'consumptionhorizon', formatHorizon(earlier, Date.now())),
  'muting it': ({ mira, otto }) => setProperty(mira, otto, 'alerts', 'false'),
  'a new name for the other side': ({ otto }) => rename(otto, 'Otto Berg'),
};

/** These show only in an open conversation. */
const ACTIONS_IN_VIEW = {
  'an edit of an earlier message': ({ mira, otto, earlier }) => otto.edit(mira.id, earlier, 'changed'),
  'an edit from another device': ({ mira, otto, mine }) => mira.edit(otto.id, mine, 'changed'),
  'an edit in the old form': ({ mira, otto }) => otto.send(mira.id, 'changed', { skypeeditedid: '1001' }),
  'reading it here': ({ live, otto }) => live.session.conversations.find(otto.id).markRead(),
};

for (const transport of ['socket', 'poll']) {
  describe(`by ${transport}, the view equals a fresh fetch after`, () => {
    const cases = [
      ...Object.entries(ACTIONS).map(([name, act]) => [`${name}, while closed`, act, false]),
      ...Object.entries({ ...ACTIONS, ...ACTIONS_IN_VIEW }).map(([name, act]) => [name, act, true]),
    ];
    for (const [name, act, isOpen] of cases) {
      test(name, async (t) => {
        const cast = await scene(t, transport);
        if (isOpen) await cast.open(cast.otto.id);
        await assertEventsSuffice(t, cast.live, cast.mira, () => act(cast));
      });
    }

    test('a bot’s greeting, its reply and its new name', async (t) => {
      const { mira, live, open } = await scene(t, transport);
      const bot = await server.addBot('Echo', echoBot.endpoint);
      await assertEventsSuffice(t, live, mira, async () => {
        const conversation = await open(bot.id);
        await until(() => conversation.messages.length === 1);
      });
      await assertEventsSuffice(t, live, mira, () => {
        live.send(bot.id, 'ping');
        return textsOnceThereAre(3, mira, bot.id);
      });
      await assertEventsSuffice(t, live, mira, () =>
        server.admin('PUT', `/bots/${bot.guid}`, { displayName: 'Parrot', endpoint: echoBot.endpoint }),
      );
    });

    test('marks set on another device, and a new name for oneself', async (t) => {
      const { mira, otto, last, live } = await scene(t, transport);
      await setProperty(mira, otto, 'favorite', 'true');
      await setProperty(mira, otto, 'pinned', 'true');
      await setProperty(mira, otto, 'consumptionHorizonBookmark', formatHorizon(last, Date.now()));
      await rename(mira, 'Mira Holm');
      await assertEventsSuffice(t, live, mira, () => live.send(otto.id, 'under a new name'));
    });

    test('the first message of a conversation that was muted and renamed while empty', async (t) => {
      const { mira, ravi, live, open } = await scene(t, transport);
      await open(ravi.id);
      await assertEventsSuffice(t, live, mira, async () => {
        await rename(ravi, 'Ravi Rao');
        await setProperty(mira, ravi, 'alerts', 'false');
        await ravi.send(mira.id, 'hello');
      });
    });

    test('opening a conversation that has had more than a page of unread messages', async (t) => {
      const { mira, otto, live, open } = await scene(t, transport);
      await Promise.all(Array.from({ length: 25 }, (_, index) => otto.send(mira.id, `number ${index}`)));
      await caughtUp(live, mira);
      assert.equal((await open(otto.id)).unreadCount, 27);
      await assertEqualsFreshFetch(live, mira);
    });
  });
}
