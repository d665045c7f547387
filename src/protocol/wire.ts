/** What the chat service sends. Fields marked "ours" are additions that other clients ignore. */

export interface WireMessage {
  id: string;
  version: string;
  type: 'Message';
  messagetype: string;
  contenttype: 'text';
  content: string;
  clientmessageid?: string;
  skypeeditedid?: string;
  skypeemoteoffset?: string;
  imdisplayname: string;
  from: string;
  conversationid: string;
  conversationLink: string;
  composetime: string;
  originalarrivaltime: string;
  properties: { edittime?: string; deletetime?: string };
}

export interface WireConversation {
  id: string;
  type: 'Conversation';
  version: number;
  targetLink: string;
  messages: string;
  properties: Record<string, string>;
  lastMessage: WireMessage | Record<string, never>;
  isUnread: boolean;
  /** Ours: the other party's name. */
  displayName: string;
  /** Ours: unread messages up to `lastMessage`. */
  unreadCount: number;
  /** Ours: the consumption horizon, resolved to a message id. */
  readUpTo: number;
  /** Ours: the reader's newest event id when this was read. Of two copies, the higher is the newer. */
  eventCursor: number;
}

export interface PageMetadata {
  syncState: string;
  forwardLink: string;
  /** Absent on the last page. */
  backwardLink?: string;
}

export interface MessagePage {
  messages: WireMessage[];
  _metadata: PageMetadata;
}

export interface ConversationPage {
  conversations: WireConversation[];
  _metadata: PageMetadata & { totalCount: number };
}

export type EventResource =
  | { resourceType: 'NewMessage' | 'MessageUpdate'; resource: WireMessage }
  | { resourceType: 'ConversationUpdate'; resource: WireConversation };

export type EventEnvelope = EventResource & {
  /** The event's place in the reader's log, or 0 for one that is not logged, such as typing. */
  id: number;
  type: 'EventMessage';
  time: string;
  resourceLink: string;
};

export interface PollReply {
  eventMessages: EventEnvelope[];
  /** Ours: the `ackId` for the next poll. */
  cursor: number;
}

export interface SubscriptionReply {
  id: 0;
  /** Ours: where delivery starts. It differs from the cursor asked for when that one has expired. */
  cursor: number;
}

export interface SelfProfile {
  username: string;
  displayname: string;
  firstname: string;
  lastname: null;
  avatarUrl: null;
  mood: null;
  emails: string[];
  /** Ours: the user's newest event id. Whatever is fetched later, plus the events after this, is complete. */
  eventCursor: number;
}

export interface GuestReply {
  SkypeToken: string;
  skypetoken: string;
  expiresIn: number;
  /** Ours: sent back to renew the token. */
  secret: string;
  /** Ours: saves a request at start-up. */
  profile: SelfProfile;
}

export const Resource = {
  Messages: '/v1/users/ME/conversations/ALL/messages',
  Properties: '/v1/users/ME/conversations/ALL/properties',
  Threads: '/v1/threads/ALL',
} as const;

/** An endpoint with this feature gets `MessageUpdate` events; others get an edit as a new message. */
export const MESSAGE_PROPERTIES_FEATURE = 'MessageProperties';
/** How long the server holds an idle poll. */
export const POLL_WAIT_S = 30;
/** How long one report of activity lasts. */
export const ACTIVE_TIMEOUT_S = 12;
