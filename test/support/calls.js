import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { Resource } from '../../src/protocol/wire.ts';
import { parseCallLine } from '../../src/rules/call-line.ts';
import { openEndpoint } from './polling.js';

export const SPEAKING = { microphone: true, camera: false, screen: false };

/** One tab of `user`, which uses the call routes directly. Each method resolves to `{status, body}`. */
export function phoneOf(user) {
  const legId = randomUUID();
  const leg = (id) => `/v1/calls/${id}/legs/${legId}`;
  let batch = 0;
  const phone = {
    legId,
    start: (target, fields) =>
      user.request('POST', '/v1/calls', { id: randomUUID(), legId, target, sending: SPEAKING, ...fields }),
    /** Resolves to the call, and fails if it was refused. */
    async call(target, fields) {
      const { status, body } = await phone.start(target, fields);
      assert.equal(status, 200, JSON.stringify(body));
      return body;
    },
    accept: (id) => user.request('POST', leg(id), { sending: SPEAKING }),
    decline: (id) => user.request('POST', `/v1/calls/${id}/decline`),
    heartbeat: (id, sending = SPEAKING) => user.request('PUT', leg(id), { sending }),
    leave: (id) => user.request('DELETE', leg(id)),
    signal: (id, signals, number = ++batch) => user.request('PATCH', leg(id), { batch: number, signals }),
    view: async (id) => (await user.request('GET', `/v1/calls/${id}`)).body,
  };
  return phone;
}

/** Resolves to a function that gives the resources of the call events since it was last called. */
export async function callEventsOf(user, resources = [Resource.Calls]) {
  const endpoint = await openEndpoint(user, { resources });
  return async () => (await endpoint.take()).map((event) => event.resource);
}

export async function callLines(user, address) {
  const lines = (await user.history(address)).filter((message) => message.messagetype === 'Event/Call');
  return lines.map((message) => parseCallLine(message.content));
}
