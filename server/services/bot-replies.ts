import { randomUUID } from 'node:crypto';
import type { BotActivity } from '../../src/protocol/activity-schema.ts';
import { escapeMarkup } from '../../src/rules/markup.ts';
import { listMembers } from '../storage/conversations.ts';
import type { UserRow } from '../storage/schema.ts';
import { findUser } from '../storage/users.ts';
import type { Context } from './context.ts';
import type { Messages } from './messages.ts';
import { Refusal } from './refusal.ts';
import { secretsMatch } from './secrets.ts';

/** A bot's place in one conversation. */
export interface BotSeat {
  bot: UserRow;
  address: string;
  conversationId: string;
}

function notInvited(): Refusal {
  return new Refusal(403, 'This serviceUrl does not belong to that conversation.');
}

export class BotReplies {
  constructor(
    private readonly context: Context,
    private readonly messages: Messages,
  ) {}

  /** A bot with no app id sends no credential, so the secret in its `serviceUrl` stands for one. */
  async identify(secret: string, conversationId: string): Promise<BotSeat> {
    const { db } = this.context.database;
    const members = await listMembers(db, conversationId);
    const member = members.find(
      ({ replySecret }) => replySecret !== null && secretsMatch(secret, replySecret),
    );
    const bot = member && (await findUser(db, member.userId));
    if (!bot) throw notInvited();
    return { bot, address: member.address, conversationId };
  }

  /** Returns the activity's id. Kinds that a chat does not show, such as traces, are accepted and dropped. */
  async accept({ bot, address, conversationId }: BotSeat, activity: BotActivity): Promise<string> {
    if (activity.conversation && activity.conversation.id !== conversationId) throw notInvited();
    if (activity.type === 'typing') await this.messages.signalTyping(bot, address, true);
    if (activity.type !== 'message') return randomUUID();

    const text = activity.text?.trim() ? activity.text : activity.summary;
    if (!text?.trim()) {
      if (activity.attachments?.length)
        throw new Refusal(400, 'Attachments are not shown. Send text or a summary.');
      return randomUUID();
    }
    const content =
      activity.textFormat === 'plain'
        ? { type: 'Text', content: text }
        : { type: 'RichText', content: escapeMarkup(text) };
    return String((await this.messages.send(bot, address, content)).id);
  }
}
