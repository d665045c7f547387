// Real clients send through proxies that cut and stall, while the built server is killed again and again.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { befriend } from '../support/api.js';
import { startFaultProxy } from '../support/fault-proxy.js';
import { caughtUp } from '../support/fresh-fetch.js';
import { detailsOf, isIdle, startClient, until } from '../support/node-client.js';
import { seededRandom } from '../support/node-clock.js';
import { startServerProcess } from '../support/server-process.js';
import { findViolations } from './violations.js';

const { values } = parseArgs({
  options: {
    clients: { type: 'string', default: '20' },
    messages: { type: 'string', default: '10000' },
    kills: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
  },
});
const [clientCount, messageCount, killCount, seed] = ['clients', 'messages', 'kills', 'seed'].map((name) => {
  if (!/^\d+$/.test(values[name])) throw new Error(`--${name} takes a whole number`);
  return Number(values[name]);
});
if (clientCount < 3) throw new Error('--clients takes 3 or more');

const TICK_MS = 100;
const MESSAGES_PER_TICK = 10;
/** In each tick, the chance that one client's connections are cut, and that one's are stalled. */
const CUT_CHANCE = 0.2;
const STALL_CHANCE = 0.04;
const STALL_TICKS = 20;
/** A stalled connection is found by timeouts alone, which take up to 50 s each. */
const RECOVERY_LIMIT_MS = 180_000;

const random = seededRandom(seed);
const pick = (choices) => choices[Math.floor(random() * choices.length)];
const tally = { written: 0, kills: 0, cuts: 0, stalls: 0, retriesPressed: 0 };

/** People sit in a ring and write to both neighbours. Transports change in pairs, so every mix occurs. */
async function seat(server, seats) {
  for (let index = 0; index < clientCount; index++) {
    const [user, proxy] = await Promise.all([server.addUser('Soak'), startFaultProxy(server.url)]);
    const transport = index % 4 < 2 ? 'socket' : 'poll';
    const client = startClient(proxy.url, { token: user.token }, { transport });
    seats.push({ user, proxy, client, transport, written: [] });
    await until(() => client.session?.connection.state === 'online');
  }
  for (const [index, own] of seats.entries()) {
    own.peers = [seats.at(index - 1), seats[(index + 1) % seats.length]];
    await befriend(own.user, own.peers[1].user);
    for (const { user } of own.peers) own.client.session.conversations.ensure(user.id).open();
  }
  await until(() => seats.every(({ client }) => isIdle(client)));
}

/** A message that fails while the connection seems to work waits for its writer, who is played here. */
function pressRetry(seats) {
  for (const { client } of seats) {
    const { sender, connection } = client.session;
    if (connection.state !== 'online') continue;
    for (const id of Array.from(sender.stalled)) {
      tally.retriesPressed++;
      sender.flush(id);
    }
  }
}

async function write(seats) {
  for (let tick = 0; tally.written < messageCount; tick++) {
    for (let count = 0; count < MESSAGES_PER_TICK && tally.written < messageCount; count++) {
      const own = pick(seats);
      const entry = { to: pick(own.peers).user.id, text: `message ${++tally.written}` };
      own.written.push(entry);
      own.client.send(entry.to, entry.text);
    }
    if (random() < CUT_CHANCE) {
      tally.cuts++;
      pick(seats).proxy.cut();
    }
    if (random() < STALL_CHANCE) {
      tally.stalls++;
      Object.assign(pick(seats), { resumeAt: tick + STALL_TICKS }).proxy.stall();
    }
    for (const { proxy, resumeAt } of seats) if (resumeAt === tick) proxy.resume();
    pressRetry(seats);
    await sleep(TICK_MS);
  }
  for (const { proxy } of seats) proxy.resume();
}

const acknowledged = (seats) =>
  seats.reduce((sum, { client }) => sum + detailsOf(client, 'message-sent').length, 0);

/** Each kill waits for its share of the writing, and for the last server to have stored something. */
async function kill(server, seats) {
  for (let before = 0; tally.kills < killCount; before = acknowledged(seats)) {
    const due = ((tally.kills + 1) * messageCount) / (killCount + 1);
    await until(() => tally.written >= due, RECOVERY_LIMIT_MS);
    await until(() => acknowledged(seats) > before || before === messageCount, RECOVERY_LIMIT_MS);
    await server.stop('SIGKILL');
    tally.kills++;
    await server.start();
  }
}

const seconds = (since) => Math.round((Date.now() - since) / 1000);
const server = await startServerProcess();
const seats = [];
try {
  await seat(server, seats);
  const began = Date.now();
  await Promise.all([write(seats), kill(server, seats)]);
  const calmed = Date.now();
  console.log(
    `${seconds(began)} s of faults, in which ${acknowledged(seats)} messages were acknowledged`,
    tally,
  );

  await until(() => (pressRetry(seats), seats.every(({ client }) => isIdle(client))), RECOVERY_LIMIT_MS);
  await Promise.all(seats.map(({ client, user }) => caughtUp(client, user, RECOVERY_LIMIT_MS)));
  console.log(`All ${seats.length} clients had caught up ${seconds(calmed)} s later`);

  await server.stop('SIGKILL');
  const violations = findViolations(server.data, seats);
  console.log(
    [...violations.slice(0, 20), `${acknowledged(seats)} acknowledged, ${violations.length} violations`].join(
      '\n',
    ),
  );
  process.exitCode = violations.length > 0 ? 1 : 0;
} catch (error) {
  console.error(error);
  process.exitCode = 1;
} finally {
  for (const { client } of seats) client.dispose();
  await Promise.all([server.dispose(), ...seats.map(({ proxy }) => proxy.stop())]);
}
// After a failure, the writer may still be at work.
process.exit();
