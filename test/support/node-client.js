import { setTimeout as pause } from 'node:timers/promises';
import { createClient } from '../../src/elements/create-client.ts';
import { nodePlatform } from './node-platform.js';

const CHECK_INTERVAL_MS = 5;

/** Waits for a state that no event announces. The limit only turns a hang into a failure that says where. */
export async function until(isMet, limitMs = 30_000) {
  for (const deadline = Date.now() + limitMs; !(await isMet()); await pause(CHECK_INTERVAL_MS)) {
    if (Date.now() > deadline) throw new Error(`This never came true: ${isMet}`);
  }
}

/** The widget's real stores, signing in with `signIn`. `events` holds what they have told the page. */
export function startClient(url, signIn, { transport = 'auto', platform = nodePlatform() } = {}) {
  const events = [];
  const client = createClient(url, platform, (event) => events.push(event));
  client.useTransport(transport);
  client.auth.configure(signIn);
  return Object.assign(client, { events });
}

/** A client of `user` that is online and has its recents, and lasts as long as the test `t`. */
export async function clientFor(t, user, options) {
  const client = startClient(options?.url ?? user.baseUrl, { token: user.token }, options);
  t.after(() => client.dispose());
  await until(() => client.session?.connection.state === 'online' && isIdle(client));
  return client;
}

/** Whether nothing is left to send or to fetch. */
export function isIdle({ session }) {
  return session?.tasks.unfinished.size === 0 && session.outbox.items.length === 0;
}

export function detailsOf({ events }, type) {
  return events.flatMap((event) => (event.type === type ? event.detail : []));
}
