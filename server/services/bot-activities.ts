import { randomUUID } from 'node:crypto';
import { isThreadId } from '../../src/rules/ids.ts';
import { parseMarkup, typedText, type MarkupNode } from '../../src/rules/markup.ts';
import type { MessageRow, UserRow } from '../storage/schema.ts';

interface ChannelAccount {
  id: string;
  name: string;
  role: 'user' | 'bot';
}

/** A Bot Framework activity, less its addresses. */
export type Activity = { id: string; timestamp: string; from: ChannelAccount } & (
  | { type: 'conversationUpdate'; membersAdded: ChannelAccount[] }
  | { type: 'message'; text: string; textFormat: 'markdown' | 'plain' }
);

function account(user: UserRow): ChannelAccount {
  return { id: user.id, name: user.displayName, role: user.kind === 'bot' ? 'bot' : 'user' };
}

export function conversationUpdate(user: UserRow, bot: UserRow, now: number): Activity {
  return {
    type: 'conversationUpdate',
    id: randomUUID(),
    timestamp: new Date(now).toISOString(),
    from: account(user),
    membersAdded: [account(user), account(bot)],
  };
}

/** In a group, a bot hears only what mentions it. */
export function isAddressedTo(botId: string, { conversationId, type, content }: MessageRow): boolean {
  const mentions = (nodes: MarkupNode[]): boolean =>
    nodes.some(
      (node) =>
        typeof node !== 'string' &&
        (node.tag === 'at'
          ? node.attributes.id?.toLowerCase() === botId
          : node.tag !== 'quote' && mentions(node.children)),
    );
  return !isThreadId(conversationId) || (type !== 'Text' && mentions(parseMarkup(content)));
}

export function messageActivity(message: MessageRow): Activity {
  return {
    type: 'message',
    id: String(message.id),
    timestamp: new Date(message.id).toISOString(),
    from: { id: message.senderId, name: message.senderName, role: 'user' },
    text: typedText(message),
    textFormat: message.type === 'Text' ? 'plain' : 'markdown',
  };
}
