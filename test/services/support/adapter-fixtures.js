import { moveBrowsers } from '../../../scripts/private-network.mjs';
import { createJanusGateway } from '../../../server/adapters/janus-gateway.ts';
import { expect, test as base } from '../fixtures.js';
import { JANUS } from './janus.js';
import { TRUNK } from './kamailio.js';

export { expect };

export const test = base.extend({
  /** `gatewayWith(settings)` is the adapter alone, in this process. */
  async gatewayWith({ janus: _janus }, provide) {
    const gateways = [];
    await provide((settings) => {
      const warnings = [];
      const gateway = createJanusGateway({ ...JANUS, ...TRUNK, ...settings }, (details) =>
        warnings.push(details),
      );
      gateways.push(gateway);
      return { ...gateway, warnings };
    });
    await Promise.all(gateways.map((gateway) => gateway.close()));
  },

  gateway: ({ gatewayWith }, provide) => provide(gatewayWith()),
});

/** Takes the browsers' address away, and waits until ICE restarts have moved these legs to the new one. */
export async function changeNetwork(legs) {
  const address = moveBrowsers();
  await Promise.all(legs.map((leg) => leg.run('restart')));
  for (const leg of legs)
    await expect.poll(() => leg.run('addresses'), { intervals: [100] }).toEqual([address]);
}

/** Waits until these sections from `peer` bring more than they have so far. */
export async function expectFlow(leg, peer, sections = [0]) {
  const before = await leg.run('received', peer);
  const growing = async () => {
    const now = await leg.run('received', peer);
    return sections.filter((section) => now[section] > before[section]);
  };
  await expect.poll(growing, { message: `Media from ${peer}`, intervals: [100] }).toEqual(sections);
}
