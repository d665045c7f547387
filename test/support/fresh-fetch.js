import assert from 'node:assert/strict';
import { Path } from '../../src/protocol/paths.ts';
import { isIdle, startClient, until } from './node-client.js';

function openedIn({ session }) {
  return [...session.conversations.byId.values()].filter((conversation) => conversation.history);
}

function describe({ id, summary, timeline, unreadCount, readUpTo }) {
  // A summary's own count, horizon and last message are only where the client starts from.
  return {
    ...summary,
    lastMessage: undefined,
    eventCursor: undefined,
    id,
    unreadCount,
    readUpTo,
    last: timeline.last,
  };
}

/** What a page can show of `client`, with the conversations open that `model` has open, as far back. */
export function viewOf(client, model = client) {
  const { conversations } = client.session;
  return {
    unreadCount: conversations.unreadCount,
    recents: conversations.recents.map(describe),
    opened: openedIn(model).map(({ id, history }) => {
      const conversation = conversations.ensure(id);
      const messages = conversation.messages.filter((message) => message.id >= history.floor);
      return { ...describe(conversation), messages };
    }),
  };
}

/** Compares `live` with `fresh`, a client that has just been started. `wait` is `until` on their clock. */
export async function assertSameView(live, fresh, wait = until) {
  await wait(() => isIdle(fresh));
  for (const { id, history } of openedIn(live)) {
    const conversation = fresh.session.conversations.ensure(id);
    conversation.open();
    await wait(() => isIdle(fresh));
    while (conversation.history.isLoaded && conversation.history.floor > history.floor) {
      conversation.history.loadOlder();
      await wait(() => isIdle(fresh));
    }
  }
  assert.deepEqual(viewOf(live), viewOf(fresh, live));
}

/** Resolves once `live` has had all of `user`'s events, and has done the work that they set off. */
export function caughtUp(live, user, limitMs) {
  return until(async () => {
    if (!isIdle(live)) return false;
    const { body } = await user.request('GET', Path.SelfProfile);
    return isIdle(live) && live.session.stream.cursor === body.eventCursor;
  }, limitMs);
}

export async function assertEqualsFreshFetch(live, user) {
  await caughtUp(live, user);
  const fresh = startClient(user.baseUrl, { token: user.token }, { transport: 'poll' });
  try {
    await assertSameView(live, fresh);
  } finally {
    fresh.dispose();
  }
}

/**
 * Old state plus an action's events equals a fresh fetch, for `live`, a client of `user`. It also fails
 * if the action changes nothing in the view, or if the client got there by fetching everything again.
 */
export async function assertEventsSuffice(t, live, user, action) {
  await caughtUp(live, user);
  const before = viewOf(live);
  const backfill = t.mock.method(live.session.conversations.range, 'refresh');
  await action();
  await assertEqualsFreshFetch(live, user);
  assert.notDeepEqual(viewOf(live), before, 'The action changed nothing');
  assert.equal(backfill.mock.callCount(), 0, 'The client saw a gap');
  backfill.mock.restore();
}
