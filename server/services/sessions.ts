import { randomUUID } from 'node:crypto';
import { WireError } from '../../src/protocol/errors.ts';
import { withoutPrefix } from '../../src/rules/ids.ts';
import type { Transaction } from '../storage/database.ts';
import type { SessionRow, UserRow } from '../storage/schema.ts';
import {
  deleteSessions,
  extendSession,
  findSessionBySecret,
  findSessionUser,
  insertSession,
} from '../storage/sessions.ts';
import type { Context } from './context.ts';
import { Refusal } from './refusal.ts';
import { digest, newSecret } from './secrets.ts';
import type { Purpose, Signer } from './signer.ts';

export const IDLE_LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;

export interface Caller {
  user: UserRow;
  sessionId: string;
  /** When the caller's token expires, in seconds since the epoch. */
  expiresAtS: number;
  /** The endpoint that the caller's registration token belongs to. */
  endpointId?: string;
}

export interface IssuedToken {
  token: string;
  expiresIn: number;
}

/** A session that its holder keeps alive by a secret. */
export interface RenewableSession extends IssuedToken {
  userId: string;
  secret: string;
}

type Holder = { kind: 'guest' | 'password'; origin: string | null };

export class Sessions {
  constructor(
    private readonly context: Context,
    private readonly signer: Signer,
    private readonly tokenLifetimeS: number,
  ) {}

  /** A token that cannot be renewed: whoever minted it mints the next. */
  async mint(userId: string): Promise<IssuedToken> {
    const expiresAt = this.context.now() + this.tokenLifetimeS * 1000;
    const session: SessionRow = {
      id: randomUUID(),
      userId,
      kind: 'minted',
      secretHash: null,
      origin: null,
      expiresAt,
    };
    await this.context.database.write(({ db }) => insertSession(db, session));
    return this.issue(session);
  }

  async begin(userId: string, holder: Holder): Promise<RenewableSession> {
    const secret = newSecret();
    const expiresAt = this.context.now() + IDLE_LIFETIME_MS;
    const session = { id: randomUUID(), userId, ...holder, secretHash: digest(secret), expiresAt };
    await this.context.database.write(({ db }) => insertSession(db, session));
    return { ...(await this.issue(session)), userId, secret };
  }

  async renew(secret: string, holder: Holder): Promise<RenewableSession> {
    const { database, now } = this.context;
    const session = await findSessionBySecret(database.db, digest(secret), now());
    if (session?.kind !== holder.kind || session.origin !== holder.origin) {
      throw new Refusal(401, 'This sign-in has ended.', WireError.BadToken);
    }
    await database.write(({ db }) => extendSession(db, session.id, now() + IDLE_LIFETIME_MS));
    return { ...(await this.issue(session)), userId: session.userId, secret };
  }

  async identify(purpose: Purpose, token: string): Promise<Caller | undefined> {
    const claims = await this.signer.verify(purpose, token);
    const user = claims && (await findSessionUser(this.context.database.db, claims.sid, this.context.now()));
    return user && { user, sessionId: claims.sid, expiresAtS: claims.exp, endpointId: claims.epid };
  }

  /** A token for one of the caller's endpoints. It ends with the token that it was made from. */
  delegate(purpose: Purpose, caller: Caller, endpointId: string): Promise<string> {
    return this.signer.sign(purpose, { sid: caller.sessionId, epid: endpointId, exp: caller.expiresAtS });
  }

  signOut(caller: Caller): Promise<void> {
    return this.context.database.write((transaction) =>
      this.end(transaction, { userId: caller.user.id, id: caller.sessionId }),
    );
  }

  /** Revokes the tokens of every session that matches, and closes their connections. */
  async end(transaction: Transaction, match: Parameters<typeof deleteSessions>[1]): Promise<void> {
    for (const sessionId of await deleteSessions(transaction.db, match)) {
      transaction.afterCommit(() =>
        this.context.broker.publish(match.userId, { kind: 'session-ended', sessionId }),
      );
    }
  }

  private async issue(session: SessionRow): Promise<IssuedToken> {
    const exp = Math.floor(this.context.now() / 1000) + this.tokenLifetimeS;
    const claims = { sid: session.id, skypeid: withoutPrefix(session.userId), exp };
    return { token: await this.signer.sign('chat', claims), expiresIn: this.tokenLifetimeS };
  }
}
