import { conversationPath, encodeId, Path } from '../../src/protocol/paths.ts';
import type {
  EventEnvelope,
  EventResource,
  PageMetadata,
  SelfProfile,
  WireConversation,
  WireMessage,
} from '../../src/protocol/wire.ts';
import { EMPTY_HORIZON } from '../../src/rules/horizon.ts';
import { withoutPrefix } from '../../src/rules/ids.ts';
import { CLEAR_TYPING, TYPING } from '../../src/rules/message.ts';
import { hasAgedOut } from '../../src/rules/unread.ts';
import type { DeliveredEvent } from '../services/interest.ts';
import type { Page } from '../services/paging.ts';
import type { ConversationEntry } from '../storage/conversations.ts';
import type { MessageRow, UserRow } from '../storage/schema.ts';

type Presentable = Pick<MessageRow, 'id' | 'version' | 'type' | 'content' | 'senderId' | 'senderName'> &
  Partial<MessageRow>;

export function messageLink(base: string, address: string, id: number | string): string {
  return `${base}${conversationPath(address)}/messages/${id}`;
}

export function presentMessage(base: string, address: string, message: Presentable): WireMessage {
  const time = new Date(message.id).toISOString();
  return {
    id: String(message.id),
    version: String(message.version),
    type: 'Message',
    messagetype: message.type,
    contenttype: 'text',
    content: message.content,
    // Clients match edits by this id, so a message that came without one is given its own.
    clientmessageid: message.clientId ?? String(message.id),
    skypeemoteoffset: message.emoteOffset?.toString(),
    imdisplayname: message.senderName,
    from: `${base}${Path.Contacts}/${encodeId(message.senderId)}`,
    conversationid: address,
    conversationLink: base + conversationPath(address),
    composetime: time,
    originalarrivaltime: time,
    properties: { edittime: message.editedAt?.toString(), deletetime: message.deletedAt?.toString() },
  };
}

export function presentConversation(base: string, entry: ConversationEntry, now: number): WireConversation {
  const { address, lastMessage, displayName, readUpTo, eventCursor } = entry;
  const unreadCount = hasAgedOut(entry.lastMessageId, now) ? 0 : entry.unreadCount;
  return {
    id: address,
    type: 'Conversation',
    version: Math.max(entry.updatedAt, lastMessage?.version ?? 0),
    targetLink: `${base}${Path.Contacts}/${encodeId(address)}`,
    messages: `${base}${conversationPath(address)}/messages`,
    properties: {
      consumptionhorizon: EMPTY_HORIZON,
      alerts: 'true',
      conversationstatus: 'Accepted',
      ...JSON.parse(entry.properties),
    },
    lastMessage: lastMessage ? presentMessage(base, address, lastMessage) : {},
    isUnread: unreadCount > 0,
    displayName,
    unreadCount,
    readUpTo,
    bookmark: 0,
    visibleFrom: 0,
    unacceptedSends: 0,
    pinnedCount: 0,
    seen: { upTo: 0, by: [], count: 0 },
    eventCursor,
  };
}

function presentResource(
  base: string,
  event: DeliveredEvent,
  takesMessageUpdates: boolean,
  now: number,
): EventResource {
  if (event.kind === 'conversation') {
    return { resourceType: 'ConversationUpdate', resource: presentConversation(base, event.entry, now) };
  }
  if (event.kind === 'typing') {
    const { time, sender } = event;
    const type = event.isTyping ? TYPING : CLEAR_TYPING;
    const signal = {
      id: time,
      version: time,
      type,
      content: '',
      senderId: sender.id,
      senderName: sender.displayName,
    };
    return { resourceType: 'NewMessage', resource: presentMessage(base, event.address, signal) };
  }
  const resource = presentMessage(base, event.address, event.message);
  if (takesMessageUpdates)
    return { resourceType: event.kind === 'message' ? 'NewMessage' : 'MessageUpdate', resource };
  // An older client may drop a whole batch at a type that it does not know.
  if (resource.messagetype === 'RichText/Html') resource.messagetype = 'RichText';
  if (event.kind === 'message') return { resourceType: 'NewMessage', resource };
  const { clientmessageid, ...edit } = resource;
  return { resourceType: 'NewMessage', resource: { ...edit, skypeeditedid: clientmessageid } };
}

export function presentEvent(
  base: string,
  event: DeliveredEvent,
  takesMessageUpdates: boolean,
  now: number,
): EventEnvelope {
  const body = presentResource(base, event, takesMessageUpdates, now);
  return {
    id: event.kind === 'typing' ? 0 : event.id,
    type: 'EventMessage',
    // Clients cannot read a fraction here.
    time: new Date(event.time).toISOString().replace(/\.\d+/, ''),
    resourceLink:
      event.kind === 'conversation'
        ? base + conversationPath(event.address)
        : messageLink(base, event.address, body.resource.id),
    ...body,
  };
}

/** `url` is the request's own, so each link repeats its parameters. */
export function presentPageLinks(url: string, page: Page<unknown>): PageMetadata {
  const link = (syncState: string): string => {
    const [path, query] = url.split('?');
    const parameters = new URLSearchParams(query);
    parameters.set('syncState', syncState);
    return `${path}?${parameters}`;
  };
  return {
    syncState: link(page.sync),
    forwardLink: link(page.forward),
    backwardLink: page.backward && link(page.backward),
  };
}

export function presentSelf(user: UserRow): SelfProfile {
  return {
    username: withoutPrefix(user.id),
    displayname: user.displayName,
    firstname: user.displayName,
    lastname: null,
    avatarUrl: null,
    mood: null,
    emails: user.email ? [user.email] : [],
    eventCursor: user.eventCursor,
  };
}
