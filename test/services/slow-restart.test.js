import { moveBrowsers } from '../../scripts/private-network.mjs';
import { expect, SETTINGS, test, withSettings } from './support/caller-fixtures.js';
import { NUMBERS } from './support/kamailio.js';

/** Far longer than a packet takes to reach Janus, as on any real network. */
const SIGNAL_DELAY_MS = 1000;

/** Whether the path in use has been answered under the credentials that Janus gave last. */
async function isPathCurrent() {
  const [peer] = window.peers;
  const stats = await peer.getStats();
  const pair = stats.get(
    [...stats.values()].find(({ type }) => type === 'transport').selectedCandidatePairId,
  );
  const { usernameFragment } = stats.get(pair?.remoteCandidateId) ?? {};
  const isCurrent = peer.remoteDescription.sdp.includes(`a=ice-ufrag:${usernameFragment}\r`);
  return peer.signalingState === 'stable' && isCurrent && pair.responsesReceived > 0;
}

test.use(withSettings({ ...SETTINGS.janus, ...SETTINGS.trunk }));

test('a call through Janus survives a change of network when signals are slower than media', async ({
  janus: _janus,
  trunk: _trunk,
  phone,
  withButton,
}) => {
  const visitor = await withButton(`phone-number="${NUMBERS.phone}"`);
  await visitor.dial();
  await expect.poll(phone.callers).toHaveLength(1);
  phone.pickUp();
  await visitor.receives(['audio']);

  await visitor.page.route('**/legs/*', (route) =>
    setTimeout(
      () => route.continue().catch(() => {}),
      route.request().method() === 'PATCH' ? SIGNAL_DELAY_MS : 0,
    ),
  );
  const address = moveBrowsers();
  await expect.poll(visitor.paths).toMatchObject([{ address }]);
  await expect.poll(() => visitor.page.evaluate(isPathCurrent)).toBe(true);
  await visitor.receives(['audio']);
});
