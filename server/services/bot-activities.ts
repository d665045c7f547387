import { randomUUID } from 'node:crypto';
import { isThreadId } from '../../src/rules/ids.ts';
import { markupText, parseMarkup, typedText, type MarkupNode } from '../../src/rules/markup.ts';
import type { MessageRow, UserRow } from '../storage/schema.ts';

interface ChannelAccount {
  id: string;
  name: string;
  role: 'user' | 'bot';
}

/** It lets a bot take its own name out of the text. */
interface Mention {
  type: 'mention';
  text: string;
  mentioned: { id: string };
}

/** A Bot Framework activity, less its addresses. */
export type Activity = { id: string; timestamp: string; from: ChannelAccount } & (
  | { type: 'conversationUpdate'; membersAdded: ChannelAccount[] }
  | { type: 'message'; text: string; textFormat: 'markdown' | 'plain'; entities: Mention[] }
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

/** One inside a quote was someone else's. */
function mentionsOf(botId: string, { type, content }: MessageRow): Mention[] {
  const within = (nodes: MarkupNode[]): Mention[] =>
    nodes.flatMap((node): Mention[] => {
      if (typeof node === 'string' || node.tag === 'quote') return [];
      if (node.tag !== 'at' || node.attributes.id?.toLowerCase() !== botId) return within(node.children);
      return [{ type: 'mention', text: markupText([node]), mentioned: { id: botId } }];
    });
  return type === 'Text' ? [] : within(parseMarkup(content));
}

/** In a group, a bot hears only what mentions it. */
export function isAddressedTo(botId: string, message: MessageRow): boolean {
  return !isThreadId(message.conversationId) || mentionsOf(botId, message).length > 0;
}

export function messageActivity(message: MessageRow, botId: string): Activity {
  return {
    type: 'message',
    id: String(message.id),
    timestamp: new Date(message.id).toISOString(),
    from: { id: message.senderId, name: message.senderName, role: 'user' },
    text: typedText(message),
    textFormat: message.type === 'Text' ? 'plain' : 'markdown',
    entities: mentionsOf(botId, message),
  };
}
