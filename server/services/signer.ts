import { SignJWT, errors, jwtVerify } from 'jose';
import { randomUUID } from 'node:crypto';
import { findSigningKey, insertSigningKey } from '../storage/sessions.ts';
import type { Context } from './context.ts';
import { newSecret } from './secrets.ts';

/** What a token is for. One made for one purpose is refused for any other. */
export type Purpose = 'chat' | 'registration' | 'allocation' | 'socket';

export interface Claims {
  /** The session that the token belongs to. */
  sid: string;
  /** The user's id without its prefix. */
  skypeid?: string;
  /** An endpoint's id. */
  epid?: string;
  /** A push connection's id. */
  cid?: string;
  /** When a socket must close, in seconds since the epoch. */
  until?: number;
  /** In seconds since the epoch. */
  exp: number;
}

export class Signer {
  private constructor(
    private readonly keyId: string,
    private readonly key: CryptoKey,
    private readonly now: () => number,
  ) {}

  static async load({ database, now }: Context): Promise<Signer> {
    const { id, secret } = await database.write(
      async ({ db }) =>
        (await findSigningKey(db)) ??
        insertSigningKey(db, { id: randomUUID(), secret: newSecret(), createdAt: now() }),
    );
    const bytes = Buffer.from(secret, 'base64url');
    const key = await crypto.subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-256' }, false, [
      'sign',
      'verify',
    ]);
    return new Signer(id, key, now);
  }

  sign(purpose: Purpose, claims: Claims): Promise<string> {
    return new SignJWT({ ...claims })
      .setProtectedHeader({ alg: 'HS256', kid: this.keyId })
      .setAudience(purpose)
      .setIssuedAt(new Date(this.now()))
      .sign(this.key);
  }

  async verify(purpose: Purpose, token: string): Promise<Claims | undefined> {
    try {
      const options = { algorithms: ['HS256'], audience: purpose, currentDate: new Date(this.now()) };
      return (await jwtVerify<Claims>(token, this.key, options)).payload;
    } catch (error) {
      if (error instanceof errors.JOSEError) return undefined;
      throw error;
    }
  }
}
