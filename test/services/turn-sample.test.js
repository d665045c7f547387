import { createHmac } from 'node:crypto';
import { addLoopbackAddress, SERVICES_ADDRESS } from '../../scripts/private-network.mjs';
import { expect, test } from './fixtures.js';
import { TURN } from './support/coturn.js';
import { turnClient } from './support/turn-client.js';

const PRIVATE_ADDRESSES = ['10.1.2.3', '100.64.1.2', '127.0.0.2', '169.254.7.7', '172.20.1.2', '192.168.1.2'];

function credentials(secondsLeft, secret = TURN.secret) {
  const username = `${Math.floor(Date.now() / 1000) + secondsLeft}:someone`;
  return { username, credential: createHmac('sha1', secret).update(username).digest('base64') };
}

test('the sample relay reaches public peers, and no private, loopback or link-local one', async ({
  coturn: _coturn,
}) => {
  const client = turnClient(credentials(600));
  expect(await client.allocate()).toBe('ok');
  expect(await client.permit(SERVICES_ADDRESS)).toBe('ok');
  for (const address of PRIVATE_ADDRESSES) {
    addLoopbackAddress(address);
    expect(await client.permit(address), address).toBe(403);
  }
  expect(await turnClient(credentials(600)).allocate('tcp')).toBe(442);
});

test('the sample relay refuses expired and made-up credentials', async ({ coturn: _coturn }) => {
  expect(await turnClient(credentials(-600)).allocate()).toBe(401);
  expect(await turnClient(credentials(600, 'a guess')).allocate()).toBe(401);
  const extended = { ...credentials(-600), username: credentials(600).username };
  expect(await turnClient(extended).allocate()).toBe(401);
});
