import { createHash, createHmac, randomBytes } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { TURN } from './coturn.js';

const COOKIE = Buffer.from('2112a442', 'hex');
const METHODS = { allocate: 0x3, permit: 0x8 };
const FIELDS = {
  username: 0x6,
  integrity: 0x8,
  error: 0x9,
  peer: 0x12,
  realm: 0x14,
  nonce: 0x15,
  transport: 0x19,
};
const PROTOCOLS = { udp: 17, tcp: 6 };
/** As the protocol asks over UDP. coturn opens its TCP port a moment before that one. */
const RETRANSMIT_MS = 500;
const HEADER_BYTES = 20;
const INTEGRITY_BYTES = 24;

const shorts = (...values) => Buffer.from(values.flatMap((value) => [value >> 8, value & 0xff]));

function field(name, value) {
  const bytes = Buffer.from(value);
  return Buffer.concat([shorts(FIELDS[name], bytes.length), bytes, Buffer.alloc(-bytes.length & 3)]);
}

function fieldOf(message, name) {
  for (let at = HEADER_BYTES; at < message.length; at += 4 + ((message.readUInt16BE(at + 2) + 3) & ~3)) {
    if (message.readUInt16BE(at) === FIELDS[name])
      return message.subarray(at + 4, at + 4 + message.readUInt16BE(at + 2));
  }
  return undefined;
}

/** Just enough of RFC 8656 to be refused. A browser does not say why a relay or a peer failed. */
export function turnClient({ username, credential }) {
  const socket = createSocket('udp4').unref();
  let challenge;

  async function exchange(method, fields) {
    const signedBy = challenge ? { username, ...challenge } : {};
    const body = Buffer.concat(Object.entries({ ...fields, ...signedBy }).map((entry) => field(...entry)));
    const length = body.length + (challenge ? INTEGRITY_BYTES : 0);
    const transaction = randomBytes(12);
    const parts = [shorts(METHODS[method], length), COOKIE, transaction, body];
    if (challenge) {
      const key = createHash('md5').update(`${username}:${challenge.realm}:${credential}`).digest();
      parts.push(field('integrity', createHmac('sha1', key).update(Buffer.concat(parts)).digest()));
    }
    const send = () => socket.send(parts, TURN.port, TURN.host);
    const resending = setInterval(send, RETRANSMIT_MS).unref();
    send();
    let reply;
    do [reply] = await once(socket, 'message');
    while (!reply.includes(transaction));
    clearInterval(resending);
    return reply;
  }

  /** Resolves to `'ok'`, or the error's code. */
  async function request(method, fields) {
    if (!challenge) {
      const refusal = await exchange(method, fields);
      challenge = { realm: fieldOf(refusal, 'realm'), nonce: fieldOf(refusal, 'nonce') };
    }
    const error = fieldOf(await exchange(method, fields), 'error');
    return error ? error[2] * 100 + error[3] : 'ok';
  }

  return {
    allocate: (protocol = 'udp') => request('allocate', { transport: [PROTOCOLS[protocol], 0, 0, 0] }),
    /** Asks leave to exchange packets with an IPv4 address. It sends that address nothing. */
    permit(address) {
      const masked = address.split('.').map((part, at) => Number(part) ^ COOKIE[at]);
      return request('permit', { peer: [0, 1, 0, 0, ...masked] });
    },
  };
}
