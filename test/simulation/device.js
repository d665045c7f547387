import { createClock } from '../../src/platform/clock.ts';
import { startClient } from '../support/node-client.js';
import { handPage, memoryStorage, nodePlatform } from '../support/node-platform.js';
import { tabFamily } from '../support/node-tabs.js';
import { faultyNetwork } from './faulty-network.js';
import { SERVER_URL } from './world.js';

/** One browser: its tabs share storage, locks, a clock that may be wrong, and a network that may be down. */
export class Device {
  tabs = [];
  /** `offline` is known to the browser, and `cut-off` is not. */
  link = 'up';
  skewMs = 0;
  storage = memoryStorage();

  constructor(world, { name, signIn, transport }) {
    Object.assign(this, { world, name, signIn, transport, family: tabFamily(world.clock) });
  }

  openTab() {
    const tab = new Tab(this, `${this.name}.${this.tabs.length + 1}`);
    this.tabs.push(tab);
    return tab;
  }

  setLink(link) {
    this.link = link;
    for (const tab of this.tabs) tab.deliver(() => tab.page.set({ isOnline: link !== 'offline' }));
  }
}

class Tab {
  /** One for each time that the page has been loaded. */
  clients = [];
  tabShelf = memoryStorage()();
  /** While the tab is frozen: the timers, replies and notes that wait for it. */
  backlog = undefined;

  constructor(device, name) {
    Object.assign(this, { device, name });
    this.load();
  }

  get client() {
    return this.clients.at(-1);
  }

  deliver(action) {
    if (this.backlog) this.backlog.push(action);
    else action();
  }

  freeze() {
    this.backlog ??= [];
  }

  thaw() {
    const { backlog = [] } = this;
    this.backlog = undefined;
    for (const action of backlog) action();
  }

  load() {
    const { device, tabShelf } = this;
    const { clock } = device.world;
    const loads = this.clients.length + 1;
    // Nothing reaches a page once it has been replaced.
    const deliver = (action) => this.deliver(() => this.clients.length === loads && action());
    const deliverSoon = (action) => clock.after(1, () => deliver(action));
    this.client?.dispose();
    this.page = handPage({ isOnline: device.link !== 'offline' });
    const platform = nodePlatform({
      clock: createClock({
        now: () => clock.now() + device.skewMs,
        random: clock.random,
        after: (delayMs, action) => {
          let isWanted = true;
          const cancel = clock.after(delayMs, () => deliver(() => isWanted && action()));
          return () => ((isWanted = false), cancel());
        },
      }),
      network: faultyNetwork(device.world, {
        name: this.name,
        deliver,
        isReachable: () => device.link === 'up',
      }),
      page: this.page,
      shelf: device.storage(deliverSoon),
      tabs: device.family(deliverSoon),
      tabShelf,
    });
    this.clients.push(startClient(SERVER_URL, device.signIn, { transport: device.transport, platform }));
  }
}
