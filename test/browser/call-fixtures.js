import { launchOptions } from '../../scripts/chromium.mjs';
import { befriend } from '../support/api.js';
import { test as base, expect } from './fixtures.js';

export { expect };

/** Three of each made-up device, and a made-up screen. A slow picture spares the processor. */
export const FAKE_DEVICE_FLAGS = [
  '--use-fake-device-for-media-stream=device-count=3,fps=10',
  '--use-fake-ui-for-media-stream',
  '--allow-loopback-in-peer-connection',
  '--autoplay-policy=no-user-gesture-required',
];

export function callLaunchOptions(flags = FAKE_DEVICE_FLAGS) {
  const options = launchOptions();
  return { ...options, args: [...options.args, ...flags] };
}

/**
 * An init script. It keeps the page's real connections in `peers`, its captured tracks in `tracks`, its looping
 * sounds in `loops`, what plays the others' voices in `players` and its call events in `callChanges`.
 * Pictures are captured `height` pixels high, if given.
 */
export function recordCalls({ height } = {}) {
  Object.assign(window, { peers: [], tracks: [], loops: [], players: [], callChanges: [], told: [] });
  document.addEventListener('swc-call-change', (event) => window.callChanges.push(event.detail));
  document.addEventListener('swc-notification', (event) => window.told.push(event.detail));
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      super(configuration);
      window.peers.push(this);
    }
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    if (this.loop) window.loops.push(this);
    start.apply(this, when);
  };
  const { play } = HTMLAudioElement.prototype;
  HTMLAudioElement.prototype.play = function () {
    if (!window.players.includes(this)) window.players.push(this);
    return play.call(this);
  };
  const { mediaDevices } = navigator;
  for (const name of mediaDevices ? ['getUserMedia', 'getDisplayMedia'] : []) {
    const capture = mediaDevices[name].bind(mediaDevices);
    mediaDevices[name] = async (wanted) => {
      // A test stands in for the user at the browser's question by setting this.
      await window.beforeCapture?.(wanted);
      const stream = await capture(height && wanted.video ? { video: { ...wanted.video, height } } : wanted);
      window.tracks.push(...stream.getTracks());
      return stream;
    };
  }
}

/** For each open connection, its totals so far. A camera is the second section of a connection, and a screen the third. */
function readLinks() {
  const open = window.peers.filter((peer) => peer.connectionState !== 'closed');
  const read = async (peer) => {
    const stats = await peer.getStats();
    const reports = [...stats.values()];
    const [audio, video, screen] = peer
      .getTransceivers()
      .map(({ mid }) => reports.find((report) => report.type === 'inbound-rtp' && report.mid === mid));
    const pair = stats.get(reports.find((report) => report.type === 'transport')?.selectedCandidatePairId);
    return {
      audio: audio?.totalAudioEnergy ?? 0,
      audioPackets: audio?.packetsReceived ?? 0,
      video: video?.framesDecoded ?? 0,
      screen: screen?.framesDecoded ?? 0,
      state: peer.connectionState,
      ufrag: /a=ice-ufrag:(\S+)/.exec(peer.currentLocalDescription?.sdp)?.[1],
      candidateType: stats.get(pair?.localCandidateId)?.candidateType,
    };
  };
  return Promise.all(open.map(read));
}

/** Adds what concerns calls to a page of `person().open()`. */
export function callPage(chat) {
  const { page } = chat;
  const anywhere = (name) => page.locator(`[part~="${name}"]`);
  const view = anywhere('call');
  const links = () => page.evaluate(readLinks);
  const changes = () => page.evaluate(() => window.callChanges);
  const states = async () =>
    (await changes()).map(({ state, reason }) => (reason ? `${state}: ${reason}` : state));
  const liveTracks = () =>
    page.evaluate(() => window.tracks.flatMap(({ kind, readyState }) => (readyState === 'live' ? kind : [])));
  return {
    ...chat,
    anywhere,
    view,
    toast: anywhere('toast-call'),
    links,
    changes,
    /** Such as `['ringing', 'ended: declined']`. */
    states,
    liveTracks,
    isRinging: () => page.evaluate(() => window.loops.some(({ context }) => context.state !== 'closed')),
    press: (name) => view.getByRole('button', { name, exact: true }).click(),
    dial: () => anywhere('call-button').first().click(),
    /** From the chat's header. */
    start: (kind = 'Voice') => page.getByRole('button', { name: `${kind} call`, exact: true }).click(),
    accept: () => anywhere('accept').click(),
    hangUp: () => anywhere('hang-up').click(),
    reaches: (state) => expect.poll(async () => (await states()).at(-1)).toBe(state),
    /** Waits until each of `kinds` (`audio` that is not silence, `video`, `screen`) has grown on `from` connections. */
    async receives(kinds, from = 1) {
      await expect.poll(async () => (await links()).length).toBeGreaterThanOrEqual(from);
      const before = await links();
      const grown = async () =>
        (await links()).filter((link, index) =>
          kinds.every((kind) => link[kind] > (before[index]?.[kind] ?? 0)),
        );
      await expect.poll(async () => (await grown()).length, `${kinds} keep arriving`).toBe(from);
    },
    /** No device is on, and no connection is open. */
    async isReleased() {
      await expect.poll(liveTracks).toEqual([]);
      await expect.poll(links).toEqual([]);
    },
  };
}

/** `from` calls from its chat's header and `to` accepts. */
export async function connect(from, to, kind = 'Voice') {
  await from.start(kind);
  await to.accept();
  await Promise.all([from, to].map((tab) => tab.receives(kind === 'Voice' ? ['audio'] : ['audio', 'video'])));
}

export const test = base.extend({
  launchOptions: [callLaunchOptions(), { scope: 'worker' }],
  pictureHeight: [90, { option: true }],

  /** `caller()` is another browser. Its `open(body)` gives a tab of someone else's site, and `visit(url)` any page. */
  async caller({ person, site, pictureHeight }, provide) {
    await provide(async (options) => {
      const { context, open } = await person(options);
      await context.addInitScript(recordCalls, { height: pictureHeight });
      const visit = async (url) => callPage(await open(url));
      return { context, visit, open: (body, siteOptions) => visit(site(body, siteOptions)) };
    });
  },

  /** Ann and Otto are each other's contacts. `chatOf` gives a tab with a chat that can call, once it is online. */
  async friends({ server, caller }, provide) {
    const [ann, otto] = await Promise.all([server.addUser('Ann Lee'), server.addUser('Otto Vane')]);
    await befriend(ann, otto);
    async function chatOf(me, targetId, attributes = '', browser, siteOptions) {
      const body = `<swc-chat token="${me.token}" target-id="${targetId}" enable-calling ${attributes}></swc-chat>`;
      const tab = await (browser ?? (await caller())).open(body, siteOptions);
      await tab.online(attributes.includes('poll') ? 'poll' : 'socket');
      return tab;
    }
    const both = (attributes) =>
      Promise.all([chatOf(ann, otto.id, attributes), chatOf(otto, ann.id, attributes)]);
    await provide({ ann, otto, chatOf, both });
  },
});
