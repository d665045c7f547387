import { randomInt } from 'node:crypto';
import { WireError } from '../../src/protocol/errors.ts';
import { findMember } from '../storage/conversations.ts';
import type { Db, ThreadRow, UserRow } from '../storage/schema.ts';
import {
  findJoinLink,
  findThread,
  insertJoinLink,
  listLiveLinks,
  revokeJoinLinks,
} from '../storage/threads.ts';
import type { Context } from './context.ts';
import type { Names } from './names.ts';
import { Refusal } from './refusal.ts';
import type { ThreadRoster } from './thread-roster.ts';
import { authorize, seatOf } from './thread-view.ts';

/** Past this, making a link revokes the oldest. */
export const MAX_LIVE_LINKS = 20;
/** In base 36, that is 103 bits. */
const CODE_LENGTH = 20;

export interface Invitation {
  thread: ThreadRow;
  isMember: boolean;
}

function deadLink(): Refusal {
  return new Refusal(404, 'This link does not exist, or has been revoked.');
}

/** A member's link still leads to their group after it has stopped letting others in. */
async function follow(db: Db, code: string, user: UserRow | undefined): Promise<Invitation> {
  const link = await findJoinLink(db, code);
  const thread = link && (await findThread(db, { id: link.threadId }));
  if (!link || !thread) throw deadLink();
  const member = user && (await findMember(db, user.id, thread.id));
  if (member?.leftAt === null) return { thread, isMember: true };
  if (link.isRevoked) throw deadLink();
  if (!thread.joiningEnabled)
    throw new Refusal(403, 'Joining this group is turned off.', WireError.JoiningDisabled);
  if ((member?.removedAt ?? 0) > link.createdAt)
    throw new Refusal(403, 'You were removed from this group. Ask an admin for a new link.');
  return { thread, isMember: false };
}

export class JoinLinks {
  constructor(
    private readonly context: Context,
    private readonly roster: ThreadRoster,
    private readonly names: Names,
  ) {}

  /** Resolves to a new code. Earlier ones go on working. */
  make(user: UserRow, threadId: string): Promise<string> {
    return this.context.database.write(async (transaction) => {
      const { db } = transaction;
      const seat = await seatOf(db, user, threadId);
      authorize(seat, 'manage');
      const oldest = (await listLiveLinks(db, threadId))[MAX_LIVE_LINKS - 1];
      if (oldest) await revokeJoinLinks(db, { threadId, code: oldest.code });
      const code = Array.from({ length: CODE_LENGTH }, () => randomInt(36).toString(36)).join('');
      const createdAt = await this.roster.stamp(transaction, seat.thread);
      await insertJoinLink(db, { code, threadId, createdAt, isRevoked: 0 });
      await this.roster.publish(transaction, seat.thread);
      return code;
    });
  }

  /** One link, or all of a group's. */
  revoke(user: UserRow, which: { code: string } | { threadId: string }): Promise<void> {
    return this.context.database.write(async (transaction) => {
      const { db } = transaction;
      const threadId = 'code' in which ? (await findJoinLink(db, which.code))?.threadId : which.threadId;
      // The refusal for a stranger would name the group.
      if (!threadId || ('code' in which && !(await findMember(db, user.id, threadId)))) throw deadLink();
      const seat = await seatOf(db, user, threadId);
      authorize(seat, 'manage');
      await revokeJoinLinks(db, { ...which, threadId });
      await this.roster.publish(transaction, seat.thread);
    });
  }

  /** With `threadId`, the link has to be that group's. */
  async resolve(code: string, user: UserRow | undefined, threadId?: string): Promise<Invitation> {
    const invitation = await follow(this.context.database.db, code, user);
    if (threadId !== undefined && threadId !== invitation.thread.id) throw deadLink();
    return invitation;
  }

  /** Resolves to the group's id. A guest goes by `name` from then on. */
  join(code: string, user: UserRow, name: string | undefined): Promise<string> {
    return this.context.database.write(async (transaction) => {
      const { thread, isMember } = await follow(transaction.db, code, user);
      if (isMember) return thread.id;
      const joiner =
        user.kind === 'guest' && name
          ? await this.names.save(transaction, { id: user.id, kind: 'guest', displayName: name })
          : user;
      await this.roster.admit(transaction, thread, joiner, [{ user: joiner, role: 'user' }]);
      await this.roster.publish(transaction, thread);
      return thread.id;
    });
  }
}
