import assert from 'node:assert/strict';
import { after } from 'node:test';
import { conversationPath, Path } from '../../src/protocol/paths.ts';
import { clientFor } from './node-client.js';
import { startServer } from './server.js';

/** For a request that is never called off. */
export const { signal: NEVER } = new AbortController();

/** `user`, with the widget's own client and each of its services. */
export async function withWidget(t, user, options) {
  const client = await clientFor(t, user, options);
  return { ...user, client, ...(await client.session.services()) };
}

/** One server for a whole file. `cast(t, ...names)` gives new people who have never met, each with a widget. */
export async function sharedServer(flags, now) {
  const server = await startServer(flags, now);
  after(() => server.dispose());
  const cast = (t, ...names) =>
    Promise.all(names.map(async (name) => withWidget(t, await server.addUser(name))));
  return { server, cast };
}

/** The conversation as the server describes it to `user`. */
export async function entryOf(user, id) {
  const { status, body } = await user.request('GET', conversationPath(id));
  assert.equal(status, 200);
  return body;
}

export function setProperty(user, id, name, value) {
  return user.request('PUT', `${conversationPath(id)}/properties?name=${name}`, { [name]: value });
}

export function readUpTo(user, id, messageId) {
  return setProperty(user, id, 'consumptionhorizon', `${messageId};0;${messageId}`);
}

export function trySend(user, id, fields) {
  const message = { messagetype: 'Text', content: 'hello', ...fields };
  return user.request('POST', `${conversationPath(id)}/messages`, message);
}

/** It stands still for as long as nothing that `user` can see has changed. */
export async function cursorOf(user) {
  return (await user.request('GET', Path.SelfProfile)).body.eventCursor;
}

export const codeOf = (link) => link.split('/').at(-1);
