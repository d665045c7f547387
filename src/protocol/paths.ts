export const Path = {
  Conversations: '/v1/users/ME/conversations',
  Contacts: '/v1/users/ME/contacts',
  Endpoints: '/v1/users/ME/endpoints',
  EndpointsV2: '/v2/users/ME/endpoints',
  OwnPresence: '/v1/users/ME/presenceDocs/messagingService',
  Presences: '/v1/users/ME/contacts/ALL/presenceDocs/messagingService',
  AddBot: '/api/v1/bots/add',
  Guests: '/invite/users/guests/lwc',
  SelfProfile: '/api/users/self/profile',
  SignOut: '/api/users/self/logout',
  /** Readable from any origin, so that a refused page can be told why. */
  OriginCheck: '/v1/origin',
} as const;

/** Apart from `Path`, so that they load only with the code that uses them. */
export const ServicePath = {
  Threads: '/v1/threads',
  Agents: '/v1/agents',
  JoinLinks: '/invite/v1/meetings',
  ContactUsers: '/contacts/v2/users',
  Profiles: '/api/users/batch/profiles',
  PeopleSearch: '/api/namesearch',
  EmailLookup: '/api/scdemaillookup',
  /** Ours. */
  ConversationSearch: '/api/search/conversations',
  /** Ours. */
  MessageSearch: '/api/search/messages',
  Options: '/options/v1/users/self/options',
} as const;

/** `:` and `@` stay raw, because clients search links for `/8:` and `/19:`. */
export function encodeId(id: string): string {
  return id.replace(/[^\w:@.-]+/g, encodeURIComponent);
}

export function conversationPath(id: string): string {
  return `${Path.Conversations}/${encodeId(id)}`;
}

/** The id at the end of a link such as a message's `from`. */
export function idInLink(link: string): string {
  return decodeURIComponent(link.slice(link.lastIndexOf('/') + 1));
}
