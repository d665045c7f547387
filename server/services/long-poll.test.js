import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { test } from 'node:test';
import { Resource } from '../../src/protocol/wire.ts';
import { call } from '../../test/support/api.js';
import { logReadHeld, openEndpoint, pollsHeld } from '../../test/support/polling.js';
import { twoPeople } from '../../test/support/server.js';
import { MAX_ENDPOINTS_PER_USER } from './endpoints.ts';
import { EVENTS_PER_READ } from './event-log.ts';

const texts = (events) => events.map(({ resource }) => resource.content);
const errorOf = ({ status, body }) => [status, body.errorCode];

test('a registration token alone subscribes and polls as SELF', async (t) => {
  const { server, clock, mira, otto } = await twoPeople(t);
  const { registration, path } = await openEndpoint(mira, { resources: null });
  const [, guid] = /^registrationToken=[A-Za-z\d+/=]+; expires=\d{10}; endpointId=\{([\da-f-]{36})\}$/.exec(
    registration,
  );
  assert.equal(path, `/v1/users/ME/endpoints/%7B${guid}%7D`);
  const asSelf = (rest, body) =>
    call(`${server.url}/v1/users/ME/endpoints/SELF/subscriptions${rest}`, 'POST', {
      body,
      headers: { registrationtoken: registration },
    });

  assert.deepEqual(errorOf(await asSelf('/0/poll')), [404, 450]);
  assert.equal(
    (await asSelf('', { channeltype: 'httpLongPoll', interestedResources: [Resource.Messages] })).status,
    201,
  );
  clock.advance(678);
  const id = await otto.send(mira.id, 'hello');
  const [{ resource, ...envelope }] = (await asSelf('/0/poll')).body.eventMessages;
  assert.deepEqual(envelope, {
    id: 1,
    type: 'EventMessage',
    resourceType: 'NewMessage',
    time: '2030-01-02T00:00:00Z',
    resourceLink: `${server.url}/v1/users/ME/conversations/${otto.id}/messages/${id}`,
  });
  assert.deepEqual([resource], await mira.history(otto.id));
  assert.deepEqual((await asSelf('/0/poll', { wait: 0 })).body.eventMessages, []);
});

test('a poll that was about to read the log goes by a subscription that is made meanwhile', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const endpoint = await openEndpoint(mira, { resources: [Resource.Threads] });
  const held = logReadHeld(t);
  const taken = endpoint.take();
  const letRead = await held;
  await endpoint.subscribe({ interestedResources: [Resource.Messages] });
  await otto.send(mira.id, 'wanted');
  letRead();
  assert.deepEqual(texts(await taken), ['wanted']);
});

test('overlapping polls deliver each event once', async (t) => {
  const { server, mira, otto } = await twoPeople(t);
  const endpoint = await openEndpoint(mira);
  const held = pollsHeld(t, server, 5);
  const polls = Array.from({ length: 5 }, () => endpoint.poll());
  await held;
  await otto.send(mira.id, 'one');
  await Promise.race(polls);
  await otto.send(mira.id, 'two');
  await server.restart();
  const events = [
    ...(await Promise.all(polls)).flatMap(({ body }) => body.eventMessages),
    ...(await endpoint.take()),
  ];
  assert.deepEqual(texts(events.toSorted((a, b) => a.id - b.id)), ['one', 'two']);
});

test('a poll whose client has gone takes no events with it', async (t) => {
  const { server, mira, otto } = await twoPeople(t);
  const endpoint = await openEndpoint(mira);
  const held = pollsHeld(t, server);
  const client = new AbortController();
  const options = { method: 'POST', headers: { 'x-skypetoken': mira.token }, signal: client.signal };
  const abandoned = assert.rejects(fetch(`${server.url}${endpoint.path}/subscriptions/0/poll`, options));
  const [{ signal }] = await held;
  client.abort();
  await Promise.all([once(signal, 'abort'), abandoned]);
  await otto.send(mira.id, 'kept');
  assert.deepEqual(texts(await endpoint.take()), ['kept']);
});

test('the same ackId gives the same events again, in batches', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const endpoint = await openEndpoint(mira);
  await Promise.all(Array.from({ length: EVENTS_PER_READ + 1 }, (_, n) => otto.send(mira.id, `${n}`)));
  const { body } = await endpoint.poll({ ackId: 0 });
  assert.deepEqual([body.eventMessages.length, body.cursor], [EVENTS_PER_READ, EVENTS_PER_READ]);
  assert.equal((await endpoint.take({ ackId: body.cursor })).length, 1);
  assert.deepEqual((await endpoint.poll({ ackId: 0 })).body, body);
  assert.deepEqual(errorOf(await endpoint.poll({ ackId: 999 })), [404, 450]);
});

test('the v2 form is followed by next, and subscribing again replays nothing that was passed', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const path = `/v2/users/ME/endpoints/${randomUUID()}`;
  const subscriptions = [{ channelType: 'HttpLongPoll', interestedResources: [Resource.Messages] }];
  const subscribe = async () =>
    (await mira.request('PUT', path, { startingTimeSpan: 0, endpointFeatures: 'Agent', subscriptions })).body
      .subscriptions[0].longPollUrl;
  const get = async (url) => (await mira.request('GET', `${url}&wait=0`)).body;

  const start = await subscribe();
  await otto.send(mira.id, 'one');
  const first = await get(start);
  assert.deepEqual(texts(first.eventMessages), ['one']);
  assert.deepEqual(await get(start), first);
  assert.deepEqual(await get(first.next), { next: first.next });
  await otto.send(mira.id, 'two');
  assert.deepEqual(texts((await get(await subscribe())).eventMessages), ['two']);
});

test('a subscription gets only the resources that it lists', async (t) => {
  const { server, mira, otto } = await twoPeople(t);
  const pia = await server.addUser('Pia');
  const endpoint = await openEndpoint(mira);
  const interestedResources = [`/v1/users/ME/conversations/${encodeURIComponent(pia.id)}/messages`];
  await mira.request('PUT', `${endpoint.path}/subscriptions/0?name=interestedResources`, {
    interestedResources,
  });
  await otto.send(mira.id, 'from Otto');
  await pia.send(mira.id, 'from Pia');
  assert.deepEqual(texts(await endpoint.take()), ['from Pia']);
});

const ENDINGS = {
  'its endpoint is deleted': [(path) => ['DELETE', path], [404, 729]],
  'its subscription is deleted': [(path) => ['DELETE', `${path}/subscriptions/0`], [404, 450]],
  'its user signs out': [() => ['POST', '/api/users/self/logout'], [401, 911]],
};

for (const [cause, [requestFor, error]] of Object.entries(ENDINGS)) {
  test(`a waiting poll ends with ${error[1]} when ${cause}`, async (t) => {
    const { server, mira } = await twoPeople(t);
    const endpoint = await openEndpoint(mira);
    const held = pollsHeld(t, server);
    const poll = endpoint.poll();
    await held;
    await mira.request(...requestFor(endpoint.path));
    assert.deepEqual(errorOf(await poll), error);
  });
}

test('past the cap, a new endpoint displaces the one seen longest ago, never itself', async (t) => {
  const { clock, mira } = await twoPeople(t);
  const oldest = await openEndpoint(mira);
  clock.advance(1);
  for (let count = 0; count < MAX_ENDPOINTS_PER_USER + 10; count++) await openEndpoint(mira);
  assert.deepEqual(errorOf(await oldest.poll()), [404, 729]);
});
