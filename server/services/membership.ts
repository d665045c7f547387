import { randomUUID } from 'node:crypto';
import { WireError } from '../../src/protocol/errors.ts';
import { isBotId, withoutPrefix } from '../../src/rules/ids.ts';
import { reach } from '../../src/rules/reach.ts';
import { findMember, insertConversation } from '../storage/conversations.ts';
import type { Transaction } from '../storage/database.ts';
import type { Db, MemberRow, UserRow } from '../storage/schema.ts';
import { findUser } from '../storage/users.ts';
import { conversationUpdate } from './bot-activities.ts';
import type { BotCourier } from './bot-courier.ts';
import type { Context } from './context.ts';
import { Refusal } from './refusal.ts';
import { newSecret } from './secrets.ts';

/** The other party of a conversation that does not exist yet, if `user` may start it. */
export async function reachablePeer(db: Db, user: UserRow, address: string): Promise<UserRow> {
  const peer = await findUser(db, address);
  const verdict = reach(user, peer && { ...peer, openToGuests: peer.openToGuests === 1 }, isBotId(address));
  if (peer && verdict === 'allowed') return peer;
  if (verdict === 'self') throw new Refusal(400, 'You cannot chat with yourself.');
  if (verdict === 'sign-in-needed' && address.startsWith('8:')) {
    throw new Refusal(
      403,
      `No one named "${withoutPrefix(address)}" takes messages from guests. Sign in first.`,
    );
  }
  throw new Refusal(
    404,
    `There is no conversation, person or bot "${address}".`,
    WireError.ConversationNotFound,
  );
}

/** Undefined for a conversation that `user` could start but has not. Refuses any other stranger. */
export async function memberOrNewcomer(
  db: Db,
  user: UserRow,
  address: string,
): Promise<MemberRow | undefined> {
  const member = await findMember(db, user.id, address);
  if (!member) await reachablePeer(db, user, address);
  return member;
}

/** A conversation comes into being with the first thing that is written to it. */
export class Membership {
  constructor(
    private readonly context: Context,
    private readonly courier: BotCourier,
  ) {}

  async findOrStart(transaction: Transaction, user: UserRow, address: string): Promise<MemberRow> {
    const existing = await findMember(transaction.db, user.id, address);
    if (existing) return existing;
    const peer = await reachablePeer(transaction.db, user, address);
    const now = this.context.now();
    const conversationId = randomUUID();
    const memberFor = (self: UserRow, other: UserRow): MemberRow => ({
      conversationId,
      userId: self.id,
      address: other.id,
      lastMessageId: 0,
      readUpTo: 0,
      properties: '{}',
      updatedAt: now,
      replySecret: self.kind === 'bot' ? newSecret() : null,
    });
    const member = memberFor(user, peer);
    await insertConversation(transaction.db, conversationId, [member, memberFor(peer, user)], now);
    if (peer.kind === 'bot') {
      const lane = { conversationId, botId: peer.id };
      await this.courier.enqueue(transaction, lane, 0, conversationUpdate(user, peer, now));
    }
    return member;
  }
}
