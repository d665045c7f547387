import { ACTIVITY_PREFIX, TYPING } from '../../../src/rules/message.ts';
import { parseActivity } from '../../../src/rules/thread-activity.ts';
import type { DeliveredEvent } from '../../services/interest.ts';
import type { MessageRow } from '../../storage/schema.ts';

const EventId = { Message: 200, Typing: 245, Edit: 247, Delete: 248, Topic: 258, Added: 260, Removed: 261 };

function isoTime(time: number | null): string | undefined {
  return time === null ? undefined : new Date(time).toISOString();
}

/** Clients undo percent escapes before they parse it. */
function nested(value: object): string {
  return JSON.stringify(value).replaceAll('%', '%25');
}

/** This form has no roles or switches, so lines about those are left out. */
function presentActivity(message: MessageRow): object | undefined {
  const activity = parseActivity(message);
  if (!activity) return undefined;
  const { names } = JSON.parse(message.properties ?? '{}');
  const participant = (id: string): object => ({ participantId: id, displayName: names[id] });
  const by = nested(participant(activity.initiator));
  const time = isoTime(message.id);
  const thread = { threadId: message.conversationId, version: String(message.version) };
  if (activity.name === 'TopicUpdate') {
    const properties = nested({ topic: activity.value });
    return { eventId: EventId.Topic, ...thread, editTime: time, editedBy: by, properties };
  }
  if (!('targets' in activity)) return undefined;
  const targets = nested(activity.targets.map(participant));
  return activity.name === 'AddMember'
    ? { eventId: EventId.Added, ...thread, time, addedBy: by, participantsAdded: targets }
    : { eventId: EventId.Removed, ...thread, time, removedBy: by, participantsRemoved: targets };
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
  if (message.type.startsWith(ACTIVITY_PREFIX)) return presentActivity(message);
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
