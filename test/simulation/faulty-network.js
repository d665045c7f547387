import { presentEvent } from '../../server/http/presenters/events.ts';
import { MESSAGING_PATH } from '../../src/protocol/socket.ts';
import { SERVER_URL } from './world.js';

const LATENCY_MS = 40;
/** The longest outlasts every timeout, so a request can arrive after its own retry. */
const HOLD_UPS_MS = [500, 4000, 20_000, 70_000];

function delayOf(world) {
  return 1 + world.below(world.chance(world.faultRate) ? world.pick(HOLD_UPS_MS) : LATENCY_MS);
}

/** Drops, delays or repeats. Delays differ, so things also overtake one another. */
function carry(world, arrive) {
  if (world.chance(world.faultRate / 3)) return;
  world.clock.after(delayOf(world), arrive);
  if (world.chance(world.faultRate)) world.clock.after(delayOf(world), arrive);
}

function faultyFetch(world, tab) {
  return (url, { method = 'GET', headers, body, signal }) =>
    new Promise((resolve, reject) => {
      const fail = () => tab.deliver(() => reject(new TypeError('fetch failed')));
      const breaks = () => !tab.isReachable() || world.chance(world.faultRate);
      const { pathname, search, host } = new URL(url);
      signal.addEventListener('abort', () => reject(signal.reason));
      if (breaks()) return void world.clock.after(delayOf(world), fail);
      carry(world, async () => {
        const request = {
          method,
          url: pathname + search,
          headers: { ...Object.fromEntries(headers), host },
          body,
        };
        const reply = await world.app.inject(request);
        const { statusCode: status } = reply;
        world.note(`${tab.name} ${method} ${pathname.replace(/[\da-f-]{32,36}/, '…')} ${status}`);
        if (breaks()) return void world.clock.after(delayOf(world), fail);
        const answer = () => resolve(new Response(reply.body || null, { status, headers: reply.headers }));
        carry(world, () => tab.deliver(answer));
      });
    });
}

/** Frames meet more faults than TCP allows. A socket may also close at one end only, or at none. */
function faultySocket(world, tab) {
  const { pushHub, pushTickets } = world.services;
  return (url, listener) => {
    const ends = { near: 'connecting', far: undefined, isStalled: false };
    let closeFar;
    const closed = new Promise((resolve) => (closeFar = resolve));
    const closeNear = () =>
      tab.deliver(() => {
        if (ends.near !== 'closed') listener.closed();
        ends.near = 'closed';
      });
    function cut() {
      closeFar();
      if (!ends.isStalled) world.clock.after(delayOf(world), closeNear);
    }
    function pass(arrive) {
      if (!tab.isReachable() || world.chance(world.faultRate / 10)) ends.isStalled = true;
      if (world.chance(world.faultRate / 10)) return cut();
      if (!ends.isStalled) carry(world, arrive);
    }
    const wire = {
      closed,
      close: cut,
      present: (event) => ({
        url: MESSAGING_PATH,
        body: JSON.stringify(presentEvent(SERVER_URL, event, true, world.clock.now())),
      }),
      send: (text) =>
        pass(() =>
          tab.deliver(() => {
            if (ends.near === 'closed') return;
            ends.near = 'open';
            world.note(`${tab.name} frame ${text.slice(0, 14)} ${/After":"\d+/.exec(text) ?? ''}`);
            listener.receive(text);
          }),
        ),
    };
    world.clock.after(delayOf(world), async () => {
      const grant = await pushTickets.redeem(new URL(url).pathname.split('/').at(-1)).catch(() => undefined);
      if (grant && tab.isReachable()) ends.far = pushHub.open(grant, wire);
      else cut();
    });
    return {
      send(text) {
        if (ends.near === 'open') pass(() => ends.far.receive(text));
        return ends.near === 'open';
      },
      close() {
        ends.near = 'closed';
        pass(closeFar);
      },
    };
  };
}

export function faultyNetwork(world, tab) {
  return { fetch: faultyFetch(world, tab), openSocket: faultySocket(world, tab) };
}
