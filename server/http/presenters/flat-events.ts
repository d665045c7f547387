import { TYPING } from '../../../src/rules/message.ts';
import type { DeliveredEvent } from '../../services/interest.ts';

const EventId = { Message: 200, Typing: 245, Edit: 247, Delete: 248 };

function isoTime(time: number | null): string | undefined {
  return time === null ? undefined : new Date(time).toISOString();
}

/** The body that `AcsWeb` clients expect in place of an envelope. Undefined where that form has none. */
export function presentFlatEvent(event: DeliveredEvent, readerId: string): object | undefined {
  const parties = { groupId: event.address, recipientMri: readerId };
  if (event.kind === 'typing') {
    if (!event.isTyping) return undefined;
    return {
      eventId: EventId.Typing,
      ...parties,
      senderId: event.sender.id,
      senderDisplayName: event.sender.displayName,
      messageType: TYPING,
      version: String(event.time),
      originalArrivalTime: isoTime(event.time),
    };
  }
  if (event.kind !== 'message' && event.kind !== 'message-update') return undefined;
  const { message } = event;
  const change = message.deletedAt === null ? EventId.Edit : EventId.Delete;
  return {
    eventId: event.kind === 'message' ? EventId.Message : change,
    ...parties,
    senderId: message.senderId,
    senderDisplayName: message.senderName,
    messageId: String(message.id),
    clientMessageId: message.clientId ?? String(message.id),
    messageType: message.type,
    messageBody: message.content,
    version: String(message.version),
    originalArrivalTime: isoTime(message.id),
    edittime: isoTime(message.editedAt),
    deletetime: isoTime(message.deletedAt),
  };
}
