import { changeNetwork, expect, expectFlow, test } from './support/adapter-fixtures.js';
import { bareLeg, recorder } from './support/bare-leg.js';
import { JANUS } from './support/janus.js';

const join = (context, gateway, callId, legId, tamper) =>
  bareLeg(
    context,
    ['audio', 'video', 'video'],
    (listener) => gateway.joinRoom(callId, legId, listener),
    tamper,
  );

function joinUnseen(gateway, callId, legId = 'unseen') {
  const { listener, ...heard } = recorder();
  return { ...heard, leg: gateway.joinRoom(callId, legId, listener) };
}

const peersOf = ({ signals }) => new Set(signals.map(({ peer }) => peer));
const offersFrom = ({ signals }, from) =>
  signals.filter(({ peer, signal }) => peer === from && signal.type === 'offer');

test('a room carries each section, keeps to its own call, and goes with its last leg', async ({
  context,
  gateway,
  janus,
}) => {
  const ann = await join(context, gateway, 'one', 'ann');
  const otto = await join(context, gateway, 'one', 'otto');
  const stranger = await join(context, gateway, 'two', 'stranger');
  await Promise.all([expectFlow(ann, 'otto'), expectFlow(otto, 'ann')]);

  await ann.run('fill', 2);
  await expectFlow(otto, 'ann', [2]);
  expect((await otto.run('received', 'ann'))[1]).toBe(0);
  await ann.run('fill', 1);
  await expectFlow(otto, 'ann', [1]);
  const late = await join(context, gateway, 'one', 'late');
  await expectFlow(late, 'ann', [0, 1, 2]);

  stranger.signal({ peer: 'ann', signal: { type: 'restart' } });
  await changeNetwork([ann, otto]);
  await Promise.all([expectFlow(otto, 'ann', [0, 1, 2]), expectFlow(ann, 'otto')]);
  expect(peersOf(stranger)).toEqual(new Set(['gateway']));

  const rooms = await janus.rooms();
  expect(rooms).toMatchObject([
    { is_private: true, pin_required: true },
    { is_private: true, pin_required: true },
  ]);
  const told = JSON.stringify([ann, otto, late, stranger].map((leg) => leg.signals));
  for (const secret of [JANUS.janusSecret, ...rooms.map(({ room }) => room)])
    expect(told).not.toContain(String(secret));

  await otto.run('quit');
  await expect.poll(() => otto.events).toEqual(['hung-up']);
  for (const leg of [ann, late]) leg.close();
  await expect.poll(janus.rooms).toHaveLength(1);
  await gateway.close();
  expect(await janus.rooms()).toEqual([]);
  expect([ann.events, late.events, stranger.events, gateway.warnings]).toEqual([[], [], [], []]);
});

test('whatever one browser sends, the others carry on', async ({ context, gateway }) => {
  const ann = await join(context, gateway, 'one', 'ann');
  const otto = await join(context, gateway, 'one', 'otto');
  await Promise.all([expectFlow(ann, 'otto'), expectFlow(otto, 'ann')]);
  const offer = ann.sent.find(({ signal }) => signal.type === 'offer');
  const candidate = ann.sent.find(({ signal }) => signal.type === 'candidate');

  const odd = [
    null,
    7,
    {},
    { type: 'answer', sdp: 'v=0' },
    { type: 'candidate', candidate: { candidate: '\0' } },
  ];
  for (const peer of ['gateway', 'otto', 'ann', 'nobody', '__proto__']) {
    for (const signal of odd) ann.signal({ peer, signal });
  }
  for (let count = 0; count < 5000; count++) {
    for (const signal of [offer, candidate, { peer: 'otto', signal: { type: 'restart' } }])
      ann.signal(signal);
  }

  const { sdp } = offer.signal;
  const badOffers = [
    'hello',
    `${sdp}m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n`,
    sdp.replace('s=-', 's=\0\ud800'),
    sdp.replaceAll(/^a=(?:fingerprint|ice-).*\r\n/gm, ''),
    'v=0\r\nm=audio\r\nm=video\r\nm=video\r\n',
  ];
  for (const [index, bad] of badOffers.entries()) {
    const { leg, events } = joinUnseen(gateway, 'one', `bad-${index}`);
    leg.signal({ peer: 'gateway', signal: { type: 'offer', sdp: bad } });
    await expect.poll(() => events).toEqual(['gateway-failed']);
  }

  // It publishes no video that Janus can use, and its first answer to Ann's feed is nonsense.
  let hasBabbled = false;
  const odder = await join(context, gateway, 'one', 'odder', ({ peer, signal }) => {
    if (signal.type === 'offer')
      return { peer, signal: { ...signal, sdp: signal.sdp.replaceAll('VP8/', 'XYZ/') } };
    if (signal.type !== 'answer' || peer !== 'ann' || hasBabbled) return { peer, signal };
    hasBabbled = true;
    return { peer, signal: { ...signal, sdp: 'hello' } };
  });
  await expectFlow(otto, 'odder');
  expect(gateway.warnings.at(-1).reason).toMatch(/answer/);
  odder.signal({ peer: 'ann', signal: { type: 'restart' } });
  await expectFlow(odder, 'ann');

  await expect.poll(() => offersFrom(ann, 'otto')).toHaveLength(3);
  await Promise.all([expectFlow(ann, 'otto'), expectFlow(otto, 'ann')]);
  expect(ann.signals.filter(({ signal }) => signal.type === 'answer')).toHaveLength(1);
  expect([ann.events, otto.events]).toEqual([[], []]);
});

test('legs end when Janus goes or is away, and later calls find it again', async ({
  context,
  gateway,
  janus,
}) => {
  const first = joinUnseen(gateway, 'one');
  await expect.poll(janus.rooms).toMatchObject([{ num_participants: 1 }]);
  await janus.stop();
  await expect.poll(() => first.events).toEqual(['gateway-failed']);
  const second = joinUnseen(gateway, 'one');
  await expect.poll(() => second.events).toEqual(['gateway-failed']);

  await janus.start();
  const ann = await join(context, gateway, 'one', 'ann');
  await join(context, gateway, 'one', 'otto');
  await expectFlow(ann, 'otto');
  expect([first.events, second.events]).toEqual([['gateway-failed'], ['gateway-failed']]);
});

test('the sample Janus wants its secret, and rooms that a crash left are cleared away', async ({
  gatewayWith,
  janus,
}) => {
  const guessing = gatewayWith({ janusSecret: 'a guess' });
  const refused = joinUnseen(guessing, 'one');
  await expect.poll(() => refused.events).toEqual(['gateway-failed']);
  expect(guessing.warnings[0].reason).toMatch(/secret/);
  await expect(janus.ask({ request: 'create' })).rejects.toThrow(/admin_key/);

  for (const description of ['swc-elements before the crash', 'Another application’s']) {
    await janus.ask({ request: 'create', admin_key: JANUS.janusSecret, is_private: true, description });
  }
  joinUnseen(gatewayWith(), 'one');
  const left = async () =>
    (await janus.rooms()).map((room) => (room.num_participants ? 'in use' : room.description)).toSorted();
  await expect.poll(left).toEqual(['Another application’s', 'in use']);
});
