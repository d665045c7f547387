import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { on, once } from 'node:events';
import { WebSocket } from 'ws';
import { decodeFrame, encodeFrame, SocketPath } from '../../src/protocol/socket.ts';

export async function allocate(user) {
  const { status, body } = await user.request('POST', SocketPath.Allocate);
  assert.equal(status, 200);
  return body;
}

export function handshake(user, allocation) {
  return user.request('GET', `${SocketPath.Handshake}?${new URLSearchParams(allocation.connectparams)}`);
}

export async function socketUrl(user, allocation) {
  const { status, body } = await handshake(user, allocation);
  assert.equal(status, 200);
  return `${user.baseUrl.replace('http', 'ws')}${SocketPath.Socket}/${body.split(':')[0]}`;
}

/** The HTTP status with which an upgrade is answered. */
export function upgradeStatus(url, options) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url, options).on('error', reject);
    socket.on('open', () => resolve(101)).on('open', () => socket.close());
    socket.on('unexpected-response', (_request, response) => resolve(response.resume().statusCode));
  });
}

export function registrationFor(allocation, { id = randomUUID(), appId = 'swc', cursor } = {}) {
  return {
    clientDescription: { appId },
    registrationId: id,
    transports: { TROUTER: [{ context: '', path: allocation.surl, ttl: 3600 }] },
    cursor,
  };
}

/** A socket that is driven frame by frame. `greeting` holds the first two. */
export async function openSocket(user, earlierAllocation) {
  const allocation = earlierAllocation ?? (await allocate(user));
  const raw = new WebSocket(await socketUrl(user, allocation));
  const frames = on(raw, 'message', { close: ['close'] });
  const send = (frame) => raw.send(encodeFrame(frame));
  let lastEventId = 0;

  /** Undefined once the socket has closed. */
  async function next() {
    const { value } = await frames.next();
    return value && decodeFrame(String(value[0]));
  }

  function asPush(frame) {
    assert.equal(frame?.kind, 'message');
    const request = JSON.parse(frame.data);
    return { ...request, event: JSON.parse(request.body) };
  }

  const socket = {
    allocation,
    raw,
    next,
    send,
    closed: once(raw, 'close').then(([code, reason]) => ({ code, reason: String(reason) })),
    answer: ({ id }, status = 200) => send({ kind: 'message', data: JSON.stringify({ id, status }) }),
    /** Resolves to the reply's cursor. */
    async register(options) {
      const reply = await user.request(
        'POST',
        SocketPath.Registrations,
        registrationFor(allocation, options),
      );
      assert.equal(reply.status, 202);
      return reply.body.cursor;
    },
    /** The next push, answered with `status` unless that is null. */
    async push(status = 200) {
      const push = asPush(await next());
      if (status) socket.answer(push, status);
      return push;
    },
    /** A round trip. Resolves to the frames that came before the answer. */
    async ask(name = 'ping', args) {
      const id = ++lastEventId;
      send({ kind: 'event', id, wantsAnswer: true, name, args });
      const before = [];
      for (let frame = await next(); frame?.kind !== 'answer' || frame.id !== id; frame = await next()) {
        assert.ok(frame, 'The socket closed');
        before.push(frame);
      }
      return before;
    },
  };
  return Object.assign(socket, { greeting: [await next(), await next()] });
}
