import type { Kysely } from 'kysely';
import type { Party } from '../../src/rules/reach.ts';

/** Stored as an integer, which SQLite and PostgreSQL read alike. Times are ms since the epoch. */
export type Flag = 0 | 1;

export interface UserRow {
  id: string;
  kind: Party['kind'];
  displayName: string;
  email: string | null;
  passwordHash: string | null;
  openToGuests: Flag;
  botEndpoint: string | null;
  /** The id of the user's newest event. Raising it locks the row, so ids commit in order with no gaps. */
  eventCursor: number;
  createdAt: number;
}

/** Every token names a session, so deleting the row revokes them all. */
export interface SessionRow {
  id: string;
  userId: string;
  kind: 'guest' | 'password' | 'minted';
  secretHash: string | null;
  origin: string | null;
  expiresAt: number;
}

export interface SigningKeyRow {
  id: string;
  secret: string;
  createdAt: number;
}

export interface ConversationRow {
  id: string;
  /** The last time stamp handed out here. Message ids and versions come from it. */
  clock: number;
  createdAt: number;
}

export interface MemberRow {
  conversationId: string;
  userId: string;
  /** The id by which this member knows the conversation: the other party's. */
  address: string;
  /** Kept for each member so that one index orders a user's recents. */
  lastMessageId: number;
  readUpTo: number;
  /** A JSON object of strings. */
  properties: string;
  updatedAt: number;
  /** For a bot: the secret in its `serviceUrl` for this conversation. */
  replySecret: string | null;
}

export interface MessageRow {
  conversationId: string;
  id: number;
  version: number;
  senderId: string;
  senderName: string;
  clientId: string | null;
  /** A hash of the send as it first came, by which a retry is known even after an edit. */
  fingerprint: string | null;
  type: string;
  content: string;
  emoteOffset: number | null;
  editedAt: number | null;
  deletedAt: number | null;
}

/** An event points at what changed and holds no copy, so deleted text does not live on in the log. */
export interface EventRow {
  userId: string;
  id: number;
  kind: 'message' | 'message-update' | 'conversation';
  conversationId: string;
  messageId: number | null;
  createdAt: number;
}

export interface EndpointRow {
  userId: string;
  id: string;
  takesMessageUpdates: Flag;
  /** A JSON list, or null while there is no subscription. */
  resources: string | null;
  /** How far delivery has come, for clients that keep no cursor of their own. */
  cursor: number;
  /** The push connection that the endpoint is registered on, if any. */
  connectionId: string | null;
  /** Changes whenever push delivery is to start again from `cursor`. */
  deliveryId: string | null;
  /** The kind of client that registered for push. */
  appId: string | null;
  activeUntil: number;
  seenAt: number;
}

export interface BotDeliveryRow {
  conversationId: string;
  botId: string;
  position: number;
  /** JSON, without the addresses, which are filled in at each attempt. */
  activity: string;
  createdAt: number;
}

export interface Schema {
  users: UserRow;
  sessions: SessionRow;
  signingKeys: SigningKeyRow;
  conversations: ConversationRow;
  members: MemberRow;
  messages: MessageRow;
  events: EventRow;
  endpoints: EndpointRow;
  botDeliveries: BotDeliveryRow;
}

export type Db = Kysely<Schema>;
