import { SignJWT } from 'jose';
import {
  createPrivateKey,
  createPublicKey,
  generateKeyPair,
  randomUUID,
  type JsonWebKey,
  type KeyObject,
} from 'node:crypto';
import { promisify } from 'node:util';
import { insertBotKey, listBotKeys } from '../../storage/bot-keys.ts';
import type { Context } from '../context.ts';
import { CHANNEL_ID } from './bot-activities.ts';

const TOKEN_LIFETIME_S = 600;

interface Key {
  id: string;
  privateKey: KeyObject;
}

export function issuerAt(baseUrl: string): string {
  return `${baseUrl}/bots`;
}

/** The key with which requests to a bot that has an app id are signed. It is made on first use. */
export class BotKeys {
  private loading: Promise<Key> | undefined;

  constructor(private readonly context: Context) {}

  async sign(baseUrl: string, appId: string, serviceUrl: string): Promise<string> {
    const { id, privateKey } = await this.key();
    const now = Math.floor(this.context.now() / 1000);
    return new SignJWT({ serviceurl: serviceUrl })
      .setProtectedHeader({ alg: 'RS256', typ: 'JWT', kid: id })
      .setIssuer(issuerAt(baseUrl))
      .setAudience(appId)
      .setIssuedAt(now)
      .setExpirationTime(now + TOKEN_LIFETIME_S)
      .sign(privateKey);
  }

  /** botbuilder takes a key only for the channels that it endorses. */
  async published(): Promise<JsonWebKey[]> {
    const { id: kid, privateKey } = await this.key();
    return [
      {
        ...createPublicKey(privateKey).export({ format: 'jwk' }),
        kid,
        use: 'sig',
        alg: 'RS256',
        endorsements: [CHANNEL_ID],
      },
    ];
  }

  private key(): Promise<Key> {
    return (this.loading ??= this.load().catch((error: unknown) => {
      this.loading = undefined;
      throw error;
    }));
  }

  private async load(): Promise<Key> {
    const { database, now } = this.context;
    const [stored] = await listBotKeys(database.db);
    if (stored) return { id: stored.id, privateKey: createPrivateKey(stored.secret) };
    const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
    const secret = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
    await database.write(async ({ db }) => {
      // Another process may have made one meanwhile.
      if ((await listBotKeys(db)).length === 0)
        await insertBotKey(db, { id: randomUUID(), secret, createdAt: now() });
    });
    return this.load();
  }
}
