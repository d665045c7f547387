import { isIdle } from '../support/node-client.js';
import { Device } from './device.js';
import {
  assertEachEventOnce,
  assertEqualsFreshLoad,
  assertOneOrder,
  assertStoredOnceInOrder,
} from './invariants.js';
import { makeMove, rowOf } from './moves.js';
import { createWorld } from './world.js';

const FAULT_RATES = [0.02, 0.08, 0.2];
const PAUSES_MS = [1, 100, 1000, 8000];
/** Every frozen tab, lost network and held-up request has ended within this time. */
const LONGEST_FAULT_MS = 180_000;

/** Mira has two devices, Otto has one, and the third person is a guest. */
async function gather(world, transport) {
  const { accounts } = world.services;
  const people = [];
  for (const [name, deviceCount] of Object.entries({ mira: 2, otto: 1, guest: 1 })) {
    const isGuest = name === 'guest';
    if (!isGuest) await accounts.putUser(name, { displayName: name, openToGuests: true });
    const signIn = isGuest ? {} : { tokenProvider: async () => (await accounts.mintToken(name)).token };
    const devices = Array.from(
      { length: deviceCount },
      (_, index) => new Device(world, { name: `${name}-${index + 1}`, signIn, transport }),
    );
    let client;
    for (const device of devices) {
      ({ client } = device.openTab());
      await world.until(() => client.session);
    }
    people.push({ name, isGuest, devices, id: client.session.user.id });
  }
  return people;
}

async function formGroup(world, people) {
  const { threads, joinLinks } = world.services;
  const [mira, otto, guest] = await Promise.all(people.map((person) => rowOf(world, person)));
  const { thread } = await threads.create(mira, { members: [otto], settings: { joiningEnabled: true } });
  return joinLinks.join(await joinLinks.make(mira, thread.id), guest);
}

function tabsOf(people) {
  return people.flatMap((person) =>
    person.devices.flatMap(({ tabs }) => tabs.map((tab) => ({ person, tab }))),
  );
}

function lagOf(client, user) {
  const { session, auth } = client;
  if (session?.user.id !== user.id)
    return `has lost its identity (${auth.state.name}, ${auth.state.problem?.kind})`;
  if (session.connection.state !== 'online') return `is ${session.connection.state}`;
  if (!isIdle(client)) return `has work left (${session.outbox.items.length} unsent)`;
  const { cursor } = session.stream;
  return cursor === user.eventCursor ? undefined : `is at event ${cursor} of ${user.eventCursor}`;
}

/** The faults end. Nobody reloads, but a message that shows as failed has its Retry pressed. */
async function calmDown({ world, people }) {
  world.faultRate = 0;
  await world.clock.advance(LONGEST_FAULT_MS);
  let lags = [];
  await world
    .until(async () => {
      lags = [];
      for (const { person, tab } of tabsOf(people)) {
        const { session } = tab.client;
        for (const id of Array.from(session?.sender.stalled ?? [])) session.sender.flush(id);
        const lag = lagOf(tab.client, await rowOf(world, person));
        if (lag) lags.push(`${tab.name} ${lag}`);
      }
      return lags.length === 0;
    })
    .catch((cause) => Promise.reject(new Error(`Long after the last fault, ${lags.join(', ')}`, { cause })));
}

async function check(story) {
  await assertStoredOnceInOrder(story);
  for (const { person, tab } of tabsOf(story.people)) {
    await assertOneOrder(story, person, tab);
    assertEachEventOnce(tab);
    await assertEqualsFreshLoad(story, person, tab);
  }
}

/** Resolves to the run's trace and how many messages were written, with `error` if a promise was broken. */
export async function simulate({ seed, transport, moves }) {
  const world = await createWorld(seed);
  const story = { world, people: [], written: [], deleted: new Map() };
  let error;
  try {
    story.people = await gather(world, transport);
    // Nobody can write to a guest first.
    const guest = await rowOf(world, story.people.at(-1));
    for (const { id } of story.people.slice(0, -1)) {
      await world.services.messages.send(guest, id, { type: 'Text', content: 'Hello' });
    }
    story.groupId = await formGroup(world, story.people);
    world.faultRate = world.pick(FAULT_RATES);
    for (let move = 0; move < moves; move++) {
      await makeMove(story);
      await world.clock.advance(world.below(world.pick(PAUSES_MS)));
    }
    await calmDown(story);
    await check(story);
  } catch (thrown) {
    error = thrown;
  }
  const trace = [...world.trace];
  for (const { tab } of tabsOf(story.people)) tab.client.dispose();
  // Long enough for the server to give up on sockets whose close was lost.
  await world.clock.advance(80_000);
  await world.dispose();
  return { trace, error, messages: story.written.length };
}
