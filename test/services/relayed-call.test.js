import { connectFromBrowsers, moveBrowsers } from '../../scripts/private-network.mjs';
import { expect, SETTINGS, test, withSettings } from './support/caller-fixtures.js';

async function videoCall(withButton, onCall, { ann, otto }) {
  const both = await Promise.all([
    withButton(`token="${ann.token}" contact-id="${otto.name}" video`),
    onCall(otto),
  ]);
  await both[0].dial();
  await both[1].accept();
  for (const each of both) await each.receives(['audio', 'video']);
  return both;
}

test.describe('over UDP', () => {
  test.use(withSettings(SETTINGS.relay));

  test('a relay-only call goes through coturn, and finds a new relay on a new network', async ({
    coturn: _coturn,
    withButton,
    onCall,
    pair,
  }) => {
    const both = await videoCall(withButton, onCall, pair);
    const relayed = [{ candidateType: 'relay', relayProtocol: 'udp' }];
    const before = await Promise.all(both.map((each) => each.paths()));
    expect(before).toMatchObject([relayed, relayed]);

    moveBrowsers();
    for (const [index, each] of both.entries()) {
      const isNewRelay = ([{ id, candidateType }]) => candidateType === 'relay' && id !== before[index][0].id;
      await expect.poll(() => each.paths().then(isNewRelay)).toBe(true);
    }
    for (const each of both) await each.receives(['audio', 'video']);
  });
});

test.describe('over TCP', () => {
  const overTcp = `${SETTINGS.relay['turn-urls']}?transport=tcp`;
  test.use(withSettings({ ...SETTINGS.relay, 'turn-urls': overTcp }));
  let undo;
  test.beforeEach(() => void (undo = connectFromBrowsers()));
  test.afterEach(() => undo());

  test('a browser with no UDP still has its call', async ({ coturn: _coturn, withButton, onCall, pair }) => {
    for (const each of await videoCall(withButton, onCall, pair)) {
      expect(await each.paths()).toMatchObject([{ candidateType: 'relay', relayProtocol: 'tcp' }]);
    }
  });
});
