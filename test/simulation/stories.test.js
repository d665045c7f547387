import { describe, test } from 'node:test';
import { befriend } from '../support/api.js';
import { assertEventsSuffice, caughtUp } from '../support/fresh-fetch.js';
import { codeOf, readUpTo, sharedServer, withWidget } from '../support/widget-user.js';

const { server, cast } = await sharedServer();

/** Mira's client is watched through each step in turn, with the conversation open or closed. */
async function follow(t, { transport, isOpen }, story) {
  const [otto, pia] = await cast(t, 'Otto', 'Pia');
  const mira = await withWidget(t, await server.addUser('Mira'), { transport });
  const step = (action) => assertEventsSuffice(t, mira.client, mira, action);
  const show = async (id) => {
    if (isOpen) mira.client.session.conversations.ensure(id).open();
    await caughtUp(mira.client, mira);
  };
  await story({ mira, otto, pia, step, show });
}

const STORIES = {
  async 'a group’s members and settings change'({ mira, otto, pia, step, show }) {
    let id;
    await step(async () => (id = await otto.groups.create([mira.id], {})));
    await show(id);
    await step(() => otto.send(id, 'hello'));
    await step(() => otto.groups.configure(id, 'joiningEnabled', true));
    await step(async () => pia.groups.join(codeOf(await otto.groups.makeLink(id))));
    await step(() => server.admin('PUT', `/users/${pia.name}`, { displayName: 'Pia Lund' }));
    await step(() => mira.groups.configure(id, 'topic', 'Seeds'));
    await step(() => otto.groups.setRole(id, mira.id, 'user'));
    await step(() => otto.groups.remove(id, mira.id));
    await otto.send(id, 'while away');
    await step(() => otto.groups.add(id, [mira.id]));
    await step(() => otto.groups.configure(id, 'historyDisclosed', false));
    await step(() => mira.groups.remove(id, mira.id));
    await step(() => otto.groups.add(id, [mira.id]));
  },

  async 'messages are marked, read and cleared'({ mira, otto, step, show }) {
    await befriend(mira, otto);
    const [own, last] = [await mira.send(otto.id, 'mine'), await otto.send(mira.id, 'theirs')];
    await show(otto.id);
    await step(() => otto.messages.react(mira.id, last, 'like', true));
    await step(() => otto.messages.pin(mira.id, own, true));
    await step(() => readUpTo(otto, mira.id, own));
    await step(() => mira.messages.remove(otto.id, own));
    await step(() => readUpTo(mira, otto.id, last));
    await step(() => mira.conversations.setBookmark(otto.id, last));
    await step(() => mira.conversations.mark(otto.id, 'pinned', true));
    await step(() => mira.contacts.setFavorite(otto.id, true));
    await step(() => mira.conversations.clear(otto.id));
    await step(() => otto.send(mira.id, 'again'));
  },

  async 'a stranger is invited, accepts, and is blocked'({ mira, otto, step, show }) {
    await show(otto.id);
    await step(() => mira.send(otto.id, 'one'));
    await step(() => mira.send(otto.id, 'two'));
    await step(() => otto.contacts.accept(mira.id));
    await step(() => mira.contacts.block(otto.id));
    await step(() => mira.contacts.unblock(otto.id));
    await step(() => otto.contacts.remove(mira.id).then(() => otto.contacts.invite(mira.id, '')));
    await step(() => mira.contacts.decline(otto.id));
  },
};

for (const setting of [
  { transport: 'socket', isOpen: true },
  { transport: 'poll', isOpen: false },
]) {
  describe(`by ${setting.transport} and ${setting.isOpen ? 'open' : 'closed'}, the view equals a fresh fetch as`, () => {
    for (const [name, story] of Object.entries(STORIES)) test(name, (t) => follow(t, setting, story));
  });
}
