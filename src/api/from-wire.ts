import { idInLink } from '../protocol/paths.ts';
import type { EventEnvelope, WireConversation, WireMessage } from '../protocol/wire.ts';
import { CLEAR_TYPING, TYPING, type Message } from '../rules/message.ts';
import type { ChatEvent, ConversationSummary } from './backend.ts';

export function messageFromWire(wire: WireMessage): Message {
  return {
    id: Number(wire.id),
    version: Number(wire.version),
    clientId: wire.clientmessageid ?? wire.skypeeditedid,
    senderId: idInLink(wire.from),
    senderName: wire.imdisplayname,
    type: wire.messagetype,
    content: wire.content,
    isEdited: wire.properties.edittime !== undefined,
    isDeleted: wire.properties.deletetime !== undefined,
  };
}

function isMessage(lastMessage: WireConversation['lastMessage']): lastMessage is WireMessage {
  return 'id' in lastMessage;
}

export function summaryFromWire(wire: WireConversation): ConversationSummary {
  return {
    id: wire.id,
    name: wire.displayName,
    lastMessage: isMessage(wire.lastMessage) ? messageFromWire(wire.lastMessage) : undefined,
    unreadCount: wire.unreadCount,
    readUpTo: wire.readUpTo,
    alertsOff: wire.properties.alerts === 'false',
    eventCursor: wire.eventCursor,
  };
}

/** Undefined for an event of a kind that this version does not know. */
export function eventFromWire({ resourceType, resource }: EventEnvelope): ChatEvent | undefined {
  if (resourceType === 'ConversationUpdate')
    return { kind: 'conversation', summary: summaryFromWire(resource) };
  if (resourceType !== 'NewMessage' && resourceType !== 'MessageUpdate') return undefined;
  const conversationId = resource.conversationid;
  const message = messageFromWire(resource);
  if (message.type === TYPING || message.type === CLEAR_TYPING) {
    const { senderId, senderName } = message;
    return { kind: 'typing', conversationId, senderId, senderName, isTyping: message.type === TYPING };
  }
  const isUpdate = resourceType === 'MessageUpdate' || resource.skypeeditedid !== undefined;
  return { kind: isUpdate ? 'message-update' : 'message', conversationId, message };
}
