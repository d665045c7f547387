import assert from 'node:assert/strict';
import { assertSameView } from '../support/fresh-fetch.js';
import { detailsOf } from '../support/node-client.js';
import { Device } from './device.js';
import { storedMessages } from './moves.js';

/** Every queued message is stored exactly once, and a tab's messages are stored in the order of writing. */
export async function assertStoredOnceInOrder({ world, written, deleted }) {
  const lanes = new Map();
  for (const entry of written) {
    const key = `${entry.writer} to ${entry.peer.name}`;
    lanes.set(key, [...(lanes.get(key) ?? []), entry]);
  }
  for (const [key, entries] of lanes) {
    const [{ writer, person, peer }] = entries;
    const stored = (await storedMessages(world, person, peer))
      .map(({ conversationId, id, content }) => deleted.get(`${conversationId} ${id}`) ?? content)
      .filter((text) => text.startsWith(`${writer} `))
      .map((text) => text.replaceAll('+', ''));
    assert.deepEqual({ [key]: stored }, { [key]: entries.map(({ text }) => text) });
  }
}

/** Both sides of a conversation show the stored order, in every tab. */
export async function assertOneOrder({ world, people }, person, tab) {
  for (const peer of people) {
    const conversation = tab.client.session.conversations.find(peer.id);
    if (!conversation?.history) continue;
    const stored = (await storedMessages(world, peer, person)).filter(
      ({ id }) => id >= conversation.history.floor,
    );
    const lines = (messages) => ({ [tab.name]: messages.map(({ id, content }) => `${id} ${content}`) });
    assert.deepEqual(lines(conversation.messages), lines(stored));
  }
}

export function assertEachEventOnce(tab) {
  for (const client of tab.clients) {
    for (const type of ['message', 'message-sent']) {
      const keys = detailsOf(client, type).map(({ conversationId, id }) => `${conversationId} ${id}`);
      const repeats = keys.filter((key, index) => keys.indexOf(key) < index);
      assert.deepEqual(repeats, [], `${tab.name} repeated "${type}" for ${repeats.join(', ')}`);
    }
  }
}

export async function assertEqualsFreshLoad({ world }, person, tab) {
  const { token } = await world.services.sessions.mint(person.id);
  const { client } = new Device(world, { name: 'fresh', signIn: { token }, transport: 'poll' }).openTab();
  try {
    await assertSameView(tab.client, client, world.until);
  } catch (error) {
    error.message = `${tab.name} differs from a fresh load. ${error.message}`;
    throw error;
  } finally {
    client.dispose();
  }
}
