import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { SERVICES_ADDRESS } from '../../../scripts/private-network.mjs';
import { startService } from './service.js';

export const PHONE_PORT = 5070;
const CONTROL_PORT = 4444;
const WAV_HEADER_BYTES = 44;

/** `phone` rings in silence. `early` takes media before it is picked up, though it sends none. */
export const sipAddressOf = (user) => `sip:${user}@${SERVICES_ADDRESS}:${PHONE_PORT}`;

const ACCOUNTS = `<sip:phone@${SERVICES_ADDRESS}>;regint=0;answermode=manual
<sip:early@${SERVICES_ADDRESS}>;regint=0;answermode=early
`;

const CONFIG = `
sip_listen ${SERVICES_ADDRESS}:${PHONE_PORT}
net_interface ${SERVICES_ADDRESS}
rtp_ports 40000-40999
audio_source aufile,tone.wav
audio_player aubridge,nowhere
audio_alert aubridge,bell
module_path /usr/lib/baresip/modules
module g711.so
module aufile.so
module aubridge.so
module sndfile.so
module_tmp account.so
module_app menu.so
module_app ctrl_tcp.so
ctrl_tcp_listen 127.0.0.1:${CONTROL_PORT}
snd_path .
`;

/** Two minutes of 440 Hz. The telephone hangs up when its sound runs out. */
function toneFile(rate = 8000) {
  const samples = Int16Array.from(
    { length: 120 * rate },
    (_, at) => 8000 * Math.sin((2 * Math.PI * 440 * at) / rate),
  );
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const [pcmMono, twoBytesOf16Bits] = [0x1_0001, 0x10_0002];
  return Buffer.concat([
    Buffer.from('RIFF'),
    words(WAV_HEADER_BYTES - 8 + samples.byteLength),
    Buffer.from('WAVEfmt '),
    words(16, pcmMono, rate, 2 * rate, twoBytesOf16Bits),
    Buffer.from('data'),
    words(samples.byteLength),
    Buffer.from(samples.buffer),
  ]);
}

/** The loudest sample that the telephone has heard, from 0 to 1. */
async function loudestIn(folder) {
  let loudest = 0;
  for (const name of (await readdir(folder)).filter((file) => file.endsWith('-dec.wav'))) {
    const sound = await readFile(join(folder, name));
    for (let at = WAV_HEADER_BYTES; at + 1 < sound.length; at += 2) {
      loudest = Math.max(loudest, Math.abs(sound.readInt16LE(at)) / 2 ** 15);
    }
  }
  return loudest;
}

/** A telephone, worked through its control port, which speaks JSON in netstrings. */
export async function startBaresip() {
  const service = await startService({
    command: ['baresip', '-f', '.', '-4', '-s'],
    files: { config: CONFIG, accounts: ACCOUNTS, 'tone.wav': toneFile() },
    port: CONTROL_PORT,
  });
  const control = connect(CONTROL_PORT, '127.0.0.1').setEncoding('latin1');
  await once(control, 'connect');
  const events = [];
  let unread = '';
  control.on('data', (chunk) => {
    unread += chunk;
    for (let head; (head = /^(\d+):/.exec(unread));) {
      const end = head[0].length + Number(head[1]);
      if (unread.length <= end) return;
      events.push(JSON.parse(unread.slice(head[0].length, end)));
      unread = unread.slice(end + 1);
    }
  });
  const send = (command, params) => {
    const text = JSON.stringify({ command, params });
    control.write(`${text.length}:${text},`);
  };
  const eventsOf = (type) => events.filter((event) => event.type === type);
  return {
    output: service.output,
    /** Who has called, by their SIP addresses. */
    callers: () => eventsOf('CALL_INCOMING').map((event) => event.peeruri),
    endedCalls: () => eventsOf('CALL_CLOSED').length,
    tones: () =>
      eventsOf('CALL_DTMF_START')
        .map((event) => event.param)
        .join(''),
    loudest: () => loudestIn(service.folder),
    pickUp(user = 'phone') {
      send('uafind', `sip:${user}@${SERVICES_ADDRESS}`);
      send('accept');
    },
    hangUp: () => send('hangup'),
    async dispose() {
      control.destroy();
      await service.dispose();
    },
  };
}
