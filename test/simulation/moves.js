import { Refusal } from '../../server/services/refusal.ts';
import { deleteEndpointsUnseenSince } from '../../server/storage/endpoints.ts';
import { deleteEventsBefore } from '../../server/storage/events.ts';
import { findUser } from '../../server/storage/users.ts';
import { formatHorizon } from '../../src/rules/horizon.ts';

const MAX_TABS = 3;
const MINUTE_MS = 60_000;

export function rowOf(world, person) {
  return findUser(world.database.db, person.id);
}

export async function storedMessages(world, person, peer) {
  const request = { syncState: undefined, startTime: 0, pageSize: 100_000 };
  return (
    await world.services.messages.list(await rowOf(world, person), peer.id, request)
  ).items.toReversed();
}

/** Each text names its tab and has a number, so the order of writing can be read from it. */
function send({ tab, person, peer, written }) {
  const text = `${tab.name} #${written.length}`;
  written.push({ text, writer: tab.name, person, peer });
  tab.client.send(peer.id, text);
}

/** Changes go straight to the server, so that it is known which of them happened. */
async function change({ world, person, peer, deleted }, isDelete) {
  const own = (await storedMessages(world, person, peer)).filter(
    ({ senderId, deletedAt }) => senderId === person.id && deletedAt === null,
  );
  const message = world.pick(world.chance(0.5) ? own.slice(-2) : own);
  if (!message) return;
  const target = [await rowOf(world, person), peer.id, { id: message.id }];
  if (isDelete) deleted.set(`${message.conversationId} ${message.id}`, message.content);
  const { messageEdits } = world.services;
  await (isDelete
    ? messageEdits.remove(...target)
    : messageEdits.edit(...target, { type: 'RichText', content: `${message.content}+` }));
}

async function decorate({ world, person, peer }, propertyChange) {
  const stored = (await storedMessages(world, person, peer)).filter(({ deletedAt }) => deletedAt === null);
  const message = world.pick(stored.slice(-8));
  if (message)
    await world.services.messageProperties.change(
      await rowOf(world, person),
      peer.id,
      message.id,
      propertyChange,
    );
}

async function mark({ world, person, peer }) {
  const name = world.pick(['alerts', 'favorite', 'pinned', 'consumptionHorizonBookmark']);
  const isOn = world.chance(0.5);
  const value = name.endsWith('Bookmark') ? formatHorizon(isOn ? world.clock.now() : 0, 0) : String(isOn);
  await world.services.conversationMarks.set(await rowOf(world, person), peer.id, name, value);
}

/** Whoever's turn it is acts in the group, and is refused if they may not. */
function inGroup(act) {
  return async ({ world, groupId, person, ...turn }) => {
    try {
      await act({ ...turn, ...world.services, world, groupId, user: await rowOf(world, person) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  };
}

const conversationOf = ({ tab, peer }) => tab.client.session?.conversations.ensure(peer.id);

/** What can happen next, each with its weight. */
const MOVES = {
  send: [24, send],
  'send three at once': [5, (turn) => [turn, turn, turn].forEach(send)],
  open: [3, (turn) => conversationOf(turn)?.open()],
  'scroll back': [2, (turn) => conversationOf(turn)?.history?.loadOlder()],
  read: [6, (turn) => conversationOf(turn)?.markRead()],
  edit: [5, (turn) => change(turn, false)],
  delete: [4, (turn) => change(turn, true)],
  mark: [4, mark],
  react: [
    3,
    (turn) =>
      decorate(turn, {
        scope: 'user',
        name: 'emotions',
        key: 'like',
        value: turn.world.pick(['1', undefined]),
      }),
  ],
  pin: [2, (turn) => decorate(turn, { scope: 'pin', isOn: turn.world.chance(0.7) })],
  'open the group': [2, ({ tab, groupId }) => tab.client.session?.conversations.ensure(groupId).open()],
  'read the group': [1, ({ tab, groupId }) => tab.client.session?.conversations.find(groupId)?.markRead()],
  'write to the group': [
    6,
    inGroup(({ messages, user, groupId }) => messages.send(user, groupId, { type: 'Text', content: 'All' })),
  ],
  'add a member': [
    3,
    inGroup(({ threads, user, groupId, peer }) => threads.add(user, groupId, [{ id: peer.id }])),
  ],
  'remove a member': [
    1,
    inGroup(({ threads, user, groupId, peer }) => threads.remove(user, groupId, peer.id)),
  ],
  'change the group': [
    2,
    inGroup(({ threads, world, user, groupId }) =>
      world.chance(0.5)
        ? threads.configure(user, groupId, 'topic', `Topic ${world.below(1000)}`)
        : threads.configure(user, groupId, 'historyDisclosed', world.chance(0.5)),
    ),
  ],
  'clear the group': [
    1,
    inGroup(({ conversationMarks, user, groupId }) => conversationMarks.clear(user, groupId)),
  ],
  rename: [
    1,
    ({ world, person }) =>
      person.isGuest ||
      world.services.accounts.putUser(person.name, { displayName: `Name ${world.below(1000)}` }),
  ],
  reload: [3, ({ tab }) => tab.load()],
  'open a tab': [2, ({ device }) => device.tabs.length < MAX_TABS && device.openTab()],
  'hide or show': [2, ({ world, tab }) => tab.page.set({ isVisible: world.chance(0.5) })],
  freeze: [
    2,
    ({ world, tab }) => {
      tab.freeze();
      world.clock.after(world.below(3 * MINUTE_MS), () => tab.thaw());
    },
  ],
  'lose the network': [
    3,
    ({ world, device }) => {
      device.setLink(world.pick(['offline', 'cut-off']));
      world.clock.after(world.below(world.pick([5000, 3 * MINUTE_MS])), () => device.setLink('up'));
    },
  ],
  'set the clock': [2, ({ world, device }) => (device.skewMs = world.below(20 * MINUTE_MS) - 10 * MINUTE_MS)],
  'expire the log': [
    2,
    ({ world }) => world.database.write(({ db }) => deleteEventsBefore(db, world.clock.now() + 1, 100_000)),
  ],
  'expire the endpoints': [
    1,
    ({ world }) => world.database.write(({ db }) => deleteEndpointsUnseenSince(db, world.clock.now() + 1)),
  ],
};

const DECK = Object.entries(MOVES).flatMap(([name, [weight, move]]) =>
  Array.from({ length: weight }, () => ({ name, move })),
);

export async function makeMove(story) {
  const { world, people } = story;
  const person = world.pick(people);
  const peer = world.pick(people.filter((other) => other !== person));
  const device = world.pick(person.devices);
  const tab = world.pick(device.tabs);
  const { name, move } = world.pick(DECK);
  if (tab.backlog) return;
  world.note(`${tab.name} DOES ${name} (${peer.name})`);
  await move({ ...story, person, peer, device, tab });
}
