import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import {
  FAILS,
  HANGS,
  recordingReader,
  reply,
  scriptedFetch,
  steadyCredentials,
} from '../../test/support/node-network.js';
import { handPage, memoryStorage } from '../../test/support/node-platform.js';
import { AuthorizedHttp } from '../api/authorized-http.ts';
import { HttpClient } from '../api/http-client.ts';
import { EndpointApi } from './endpoint-api.ts';
import { LongPoll } from './long-poll.ts';

const refusal = (errorCode) => reply(404, { errorCode });
const events = (...ids) => reply(200, { eventMessages: ids.map((id) => ({ id })), cursor: ids.at(-1) });

/** Each step answers from its list in `script`. After that it succeeds, except that a poll is held. */
function setUp(script = {}) {
  const clock = handClock();
  const log = [];
  const note = (text) => log.push(`${clock.now()} ${text}`);
  const { fetch } = scriptedFetch(clock, ({ method, url: { pathname }, body }) => {
    if (pathname.endsWith('/poll')) {
      note(`poll after ${body.ackId} for ${body.wait}`);
      return script.poll?.shift() ?? HANGS;
    }
    if (pathname.endsWith('/subscriptions')) {
      note(`subscribe from ${body.cursor}`);
      return script.subscribe?.shift() ?? reply(201, { cursor: body.cursor });
    }
    note(method === 'PUT' ? `reuse ${decodeURIComponent(pathname.split('/').at(-1))}` : 'create');
    return (
      script.endpoint?.shift() ??
      reply(201, {}, { 'set-registrationtoken': 'registrationToken=r; endpointId={e}' })
    );
  });
  const client = new HttpClient('https://chat.test', { clock, page: handPage(), network: { fetch } });
  const api = new EndpointApi(new AuthorizedHttp(client, steadyCredentials()), clock, memoryStorage()());
  const start = () => new LongPoll(api, clock, recordingReader(clock, log, 5));
  return { clock, log, start, poll: start() };
}

const OPENING = ['0 create', '0 subscribe from 5', '0 online poll', '0 poll after 5 for 30'];

async function assertAfterOpening(script, ms, expected) {
  const { clock, log } = setUp(script);
  await clock.advance(ms);
  assert.deepEqual(log, [...OPENING, ...expected]);
}

test('each poll acknowledges what the last one brought', () =>
  assertAfterOpening({ poll: [events(6, 7)] }, 0, ['0 events 6 7', '0 poll after 7 for 30']));

test('error 729 makes a new endpoint', () =>
  assertAfterOpening({ poll: [refusal(729)] }, 0, [
    '0 create',
    '0 subscribe from 5',
    '0 poll after 5 for 30',
  ]));

test('error 450 subscribes again and backfills', () =>
  assertAfterOpening({ poll: [refusal(450)] }, 0, ['0 subscribe from 5', '0 gap', '0 poll after 5 for 30']));

test('an expired cursor is a gap, and polling goes on from the server’s', () =>
  assertAfterOpening({ poll: [refusal(450)], subscribe: [undefined, reply(201, { cursor: 90 })] }, 0, [
    '0 subscribe from 5',
    '0 gap 90',
    '0 poll after 90 for 30',
  ]));

test('error 201 polls again at once, but not for ever', () =>
  assertAfterOpening({ poll: [201, 201, 201, 201].map(refusal) }, 1000, [
    ...Array(3).fill('0 poll after 5 for 30'),
    '0 offline poll',
    '1000 poll after 5 for 0',
  ]));

test('three failures in a row restart the cycle and backfill', () =>
  assertAfterOpening({ poll: [FAILS, FAILS, reply(500), events()] }, 9000, [
    '0 offline poll',
    '1000 poll after 5 for 0',
    '3718 poll after 5 for 0',
    '8718 reuse {e}',
    '8718 subscribe from 5',
    '8718 gap',
    '8718 poll after 5 for 0',
    '8718 events',
    '8718 online poll',
    '8718 poll after 5 for 30',
  ]));

test('a poll that is never answered is given up 10 s after it was due', () =>
  assertAfterOpening({}, 41_000, ['40000 offline poll', '41000 poll after 5 for 0']));

test('the second failure to make an endpoint, and only that one, says that the service is unavailable', async () => {
  const { clock, log } = setUp({ endpoint: [FAILS, reply(503), FAILS, FAILS] });
  await clock.advance(12_000);
  assert.deepEqual(log, [
    '0 create',
    '0 offline poll',
    '1000 create',
    '1000 unavailable',
    '3718 create',
    '11107 create',
  ]);
});

test('an endpoint is reused for ten minutes', async () => {
  const { clock, log, start, poll } = setUp();
  let running = poll;
  for (const awayMs of [599_999, 600_000]) {
    await clock.advance();
    running.stop();
    await clock.advance(awayMs);
    running = start();
  }
  await clock.advance();
  assert.deepEqual(
    log.filter((line) => /create|reuse/.test(line)),
    ['0 create', '599999 reuse {e}', '1199999 create'],
  );
});

test('a check replaces the held poll with one that is answered at once, and a stop leaves nothing', async () => {
  const { clock, log, poll } = setUp();
  await clock.advance(100);
  poll.check();
  await clock.advance();
  poll.stop();
  await clock.advance();
  assert.deepEqual(log, [...OPENING, '100 poll after 5 for 0']);
  assert.equal(clock.pendingTimers(), 0);
});
