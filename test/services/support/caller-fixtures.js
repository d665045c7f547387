import { expect, test as base } from '../fixtures.js';
import { TURN } from './coturn.js';
import { JANUS } from './janus.js';
import { TRUNK } from './kamailio.js';

export { expect };

export const SETTINGS = {
  relay: { 'turn-urls': `turn:${TURN.host}:${TURN.port}`, 'turn-secret': TURN.secret, 'relay-only': 'on' },
  janus: { 'janus-url': JANUS.janusUrl, 'janus-secret': JANUS.janusSecret },
  trunk: {
    'sip-trunk': TRUNK.sipTrunk,
    'sip-user': TRUNK.sipUser,
    'sip-password': TRUNK.sipPassword,
    'dial-allow': '+44 20 7946 0*',
  },
};

export const ANY_ORIGIN = { 'allow-origin': '*' };

/** For `test.use`, which takes a list only as the first of a pair. */
export const withSettings = (settings) => ({
  flags: [Object.entries({ ...ANY_ORIGIN, ...settings }).map(([name, value]) => `--${name}=${value}`), {}],
});

/** The local end of the path that each open connection uses. */
function readPaths() {
  const read = async (peer) => {
    const stats = await peer.getStats();
    const transport = [...stats.values()].find(({ type }) => type === 'transport');
    return stats.get(stats.get(transport?.selectedCandidatePairId)?.localCandidateId) ?? {};
  };
  return Promise.all(window.peers.filter((peer) => peer.connectionState !== 'closed').map(read));
}

async function open(caller, body) {
  const browser = await caller({ viewport: { width: 640, height: 560 }, reducedMotion: 'reduce' });
  const tab = await browser.open(body);
  return { ...tab, paths: () => tab.page.evaluate(readPaths) };
}

export const test = base.extend({
  /** `withButton(attributes)` is a browser of its own, on a page with a call button. */
  withButton: ({ caller }, provide) =>
    provide((attributes) => open(caller, `<swc-call-button ${attributes}>Call</swc-call-button>`)),

  /** `onCall(user)` is one that can be rung, which a button alone cannot: it connects at its first click. */
  onCall: ({ caller }, provide) =>
    provide(async ({ token }) => {
      const tab = await open(caller, `<swc-recents token="${token}"></swc-recents>`);
      await tab.online();
      return tab;
    }),
});
