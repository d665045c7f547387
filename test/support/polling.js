import assert from 'node:assert/strict';
import { EventLog } from '../../server/services/event-log.ts';
import { Path } from '../../src/protocol/paths.ts';
import { Resource } from '../../src/protocol/wire.ts';

/** Presence is left out, since each poll that starts would bring its user's contacts an event. */
const LOGGED = Object.values(Resource).filter((resource) => resource !== Resource.Presence);

/** A new endpoint of `user`, subscribed to all that is logged unless `resources` is given or null. */
export async function openEndpoint(user, { features = 'MessageProperties', resources = LOGGED } = {}) {
  const created = await user.request('POST', Path.Endpoints, { endpointFeatures: features });
  assert.equal(created.status, 201);
  const path = new URL(created.headers.get('location')).pathname;
  const endpoint = {
    path,
    registration: created.headers.get('set-registrationtoken'),
    subscribe: (fields) =>
      user.request('POST', `${path}/subscriptions`, {
        channelType: 'HttpLongPoll',
        interestedResources: resources ?? LOGGED,
        ...fields,
      }),
    /** Waits, unless `options.wait` is 0. */
    poll: (options) => user.request('POST', `${path}/subscriptions/0/poll`, options),
    /** What is there now. */
    take: async (options) => (await endpoint.poll({ wait: 0, ...options })).body.eventMessages,
  };
  if (resources) assert.equal((await endpoint.subscribe()).status, 201);
  return endpoint;
}

/** Resolves once the server has taken up `count` more polls. Call it before sending them. */
export function pollsHeld(t, server, count = 1) {
  const { longPoll } = server.services;
  const poll = longPoll.poll.bind(longPoll);
  const requests = [];
  return new Promise((resolve) => {
    t.mock.method(longPoll, 'poll', (request) => {
      if (requests.push(request) === count) resolve(requests);
      return poll(request);
    });
  });
}

/** Resolves, once a read of an event log has been held up, to the function that lets it go on. Call it before the read. */
export function logReadHeld(t) {
  return new Promise((resolve) => {
    const held = t.mock.method(EventLog.prototype, 'read', async function (...range) {
      held.mock.restore();
      await new Promise(resolve);
      return this.read(...range);
    });
  });
}

/** Resolves to the texts in the conversation, once it holds `count` messages. */
export async function textsOnceThereAre(count, user, peer) {
  const endpoint = await openEndpoint(user);
  for (;;) {
    const messages = await user.history(peer);
    if (messages.length >= count) return messages.map((message) => message.content);
    await endpoint.poll();
  }
}
