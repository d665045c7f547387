/** Runs in the page: the least that a browser must do to hold a leg, with none of the widget's code. */
async function holdLeg(kinds) {
  const connections = new Map();
  // It is applied only with its answer: see "A change of network" in docs/call-services.md.
  let restartOffer;
  const send = (peer, signal) => window.toGateway({ peer, signal });

  function connectionTo(peer) {
    if (!connections.has(peer)) {
      const connection = new RTCPeerConnection({ bundlePolicy: 'max-bundle' });
      connection.onicecandidate = ({ candidate }) =>
        candidate && send(peer, { type: 'candidate', candidate: candidate.toJSON() });
      connection.ontrack = ({ track }) =>
        Object.assign(new Audio(), { srcObject: new MediaStream([track]) }).play();
      connections.set(peer, connection);
    }
    return connections.get(peer);
  }

  async function describe(peer) {
    await connectionTo(peer).setLocalDescription();
    await send(peer, connectionTo(peer).localDescription.toJSON());
  }

  const own = connectionTo('gateway');
  const direction = kinds.length > 1 ? 'sendonly' : 'sendrecv';
  const senders = kinds.map((kind) => own.addTransceiver(kind, { direction }).sender);
  window.leg = {
    async fill(section) {
      const wanted =
        section === 0 ? { audio: { noiseSuppression: false } } : { video: { width: 160, height: 90 } };
      await senders[section].replaceTrack((await navigator.mediaDevices.getUserMedia(wanted)).getTracks()[0]);
    },
    async take({ peer, signal }) {
      if (signal.type === 'candidate') return connectionTo(peer).addIceCandidate(signal.candidate);
      const held = peer === 'gateway' && restartOffer;
      await Promise.all([
        held && own.setLocalDescription(held),
        connectionTo(peer).setRemoteDescription(signal),
      ]);
      return signal.type === 'offer' ? describe(peer) : undefined;
    },
    offer: () => describe('gateway'),
    async restart() {
      restartOffer = await own.createOffer({ iceRestart: true });
      for (const peer of connections.keys()) {
        await send(peer, peer === 'gateway' ? restartOffer : { type: 'restart' });
      }
    },
    /** For each section from `peer`: the energy of its sound, or how many frames it has had. */
    async received(peer) {
      const stats = [...((await connections.get(peer)?.getStats())?.values() ?? [])];
      return kinds.map((_, mid) => {
        const inbound = stats.find((entry) => entry.type === 'inbound-rtp' && entry.mid === String(mid));
        return inbound?.totalAudioEnergy ?? inbound?.framesDecoded ?? 0;
      });
    },
    /** The local addresses of the paths in use. */
    addresses: () => [
      ...new Set(
        [...connections.values()].map(
          (connection) =>
            connection.getReceivers()[0].transport.iceTransport.getSelectedCandidatePair()?.local.address,
        ),
      ),
    ],
    press: (tones) => senders[0].dtmf.insertDTMF(tones),
    quit: () => own.close(),
  };
  await window.leg.fill(0);
}

/** A listener that keeps what a leg is told. */
export function recorder(onSignal) {
  const heard = { signals: [], events: [] };
  return {
    ...heard,
    listener: {
      signal(signal) {
        heard.signals.push(signal);
        onSignal?.(signal);
      },
      answered: () => heard.events.push('answered'),
      ended: (reason) => heard.events.push(reason),
    },
  };
}

/** Joins a new page to the leg that `open(listener)` makes. `leg.run(name, …)` calls the page's half. */
export async function bareLeg(context, kinds, open, tamper = (signal) => signal) {
  const page = await context.newPage();
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('http://localhost/');
  const run = (name, value) => page.evaluate(([key, argument]) => window.leg[key](argument), [name, value]);
  const { listener, ...heard } = recorder((signal) => {
    run('take', signal).catch((error) => page.isClosed() || heard.events.push(error.message));
  });
  const sent = [];
  await page.evaluate(holdLeg, kinds);
  await page.exposeFunction('toGateway', (signal) => {
    sent.push(signal);
    leg.signal(tamper(signal));
  });
  const leg = open(listener);
  await run('offer');
  return { ...heard, sent, run, signal: (signal) => leg.signal(signal), close: () => leg.close() };
}
