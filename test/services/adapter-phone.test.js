import { SERVICES_ADDRESS } from '../../scripts/private-network.mjs';
import { changeNetwork, expect, expectFlow, test } from './support/adapter-fixtures.js';
import { bareLeg } from './support/bare-leg.js';
import { sipAddressOf } from './support/baresip.js';
import { NUMBERS, TRUNK } from './support/kamailio.js';

const dial = (context, gateway, destination) =>
  bareLeg(context, ['audio'], (listener) => gateway.dial(destination, listener));

for (const transport of ['udp', 'tcp']) {
  test(`a number is called once through the trunk over ${transport}, and hung up`, async ({
    context,
    gatewayWith,
    trunk: _trunk,
    phone,
  }) => {
    const gateway = gatewayWith({ sipTrunk: `${TRUNK.sipTrunk};transport=${transport}` });
    const call = await dial(context, gateway, { number: NUMBERS.phone });
    call.signal(call.sent[0]);
    await expect.poll(phone.callers).toEqual([`sip:${TRUNK.sipUser}@${SERVICES_ADDRESS}:5060`]);
    expect(call.events).toEqual([]);
    phone.pickUp();
    await expectFlow(call, 'gateway');

    await changeNetwork([call]);
    await expectFlow(call, 'gateway');
    await call.run('press', '1#');
    await expect.poll(phone.tones).toBe('1#');

    call.close();
    await expect.poll(phone.endedCalls).toBe(1);
    expect([call.events, phone.callers().length]).toEqual([['answered'], 1]);
    expect(JSON.stringify(call.signals)).not.toContain(TRUNK.sipPassword);
  });
}

test('early media flows, and a restart meanwhile waits for the pick-up', async ({
  context,
  gateway,
  phone,
}) => {
  const call = await dial(context, gateway, { sipAddress: sipAddressOf('early') });
  await expect.poll(phone.output).toContain("incoming rtp for 'audio' established");
  await call.run('restart');
  expect(call.events).toEqual([]);
  phone.pickUp('early');
  await expect.poll(() => call.signals).toHaveLength(2);
  await expectFlow(call, 'gateway');
  phone.hangUp();
  await expect.poll(() => call.events).toEqual(['answered', 'hung-up']);
});

test('each refusal has its reason, and only a number gets the trunk’s password', async ({
  context,
  gateway,
  gatewayWith,
  trunk: _trunk,
  phone,
}) => {
  const cases = [
    [gateway, { number: NUMBERS.busy }, 'busy'],
    [gateway, { number: NUMBERS.declining }, 'declined'],
    [gateway, { number: NUMBERS.unanswered }, 'no-answer'],
    [gateway, { number: NUMBERS.unknown }, 'unreachable'],
    [gateway, { sipAddress: sipAddressOf('nobody') }, 'unreachable'],
    [gateway, { sipAddress: `sip:${NUMBERS.phone}@${SERVICES_ADDRESS}` }, 'unreachable'],
    [gatewayWith({ sipPassword: 'a guess' }), { number: NUMBERS.phone }, 'unreachable'],
    [gatewayWith({ sipTrunk: `sip:${SERVICES_ADDRESS}:5099` }), { number: NUMBERS.phone }, 'unreachable'],
  ];
  for (const [through, destination, reason] of cases) {
    const call = await dial(context, through, destination);
    await expect.poll(() => call.events, JSON.stringify(destination)).toEqual([reason]);
  }
  expect(phone.callers()).toEqual([]);
});

test('the telephone stops ringing when the caller gives up, and is hung up at shutdown', async ({
  context,
  gateway,
  trunk: _trunk,
  phone,
}) => {
  const cancelled = await dial(context, gateway, { number: NUMBERS.phone });
  await expect.poll(phone.callers).toHaveLength(1);
  cancelled.close();
  await expect.poll(phone.endedCalls).toBe(1);

  const call = await dial(context, gateway, { number: NUMBERS.phone });
  await expect.poll(phone.callers).toHaveLength(2);
  phone.pickUp();
  await expect.poll(() => call.events).toEqual(['answered']);
  await gateway.close();
  await expect.poll(phone.endedCalls).toBe(2);
  expect(cancelled.events).toEqual([]);
});
