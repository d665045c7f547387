import { ServicePath } from '../../protocol/paths.ts';
import {
  MAX_PROFILE_BATCH,
  type AgentList,
  type EmailMatch,
  type PeopleSearchReply,
  type WireProfile,
} from '../../protocol/people-wire.ts';
import type { ConversationPage, MessagePage } from '../../protocol/wire.ts';
import { isBotId, withoutPrefix } from '../../rules/ids.ts';
import type { AuthorizedHttp } from '../authorized-http.ts';
import { messageFromWire, summaryFromWire } from '../from-wire.ts';
import type { Directory, SearchService } from '../services.ts';
import { olderPosition, pageQuery } from './paging.ts';

export function directory(http: AuthorizedHttp): Directory {
  return {
    async people(searchstring, signal) {
      const call = { query: { searchstring }, signal };
      const { results } = (await http.request<PeopleSearchReply>(ServicePath.PeopleSearch, call)).body;
      return results.map(({ nodeProfileData: { skypeId, name } }) => ({ id: `8:${skypeId}`, name }));
    },
    async bots(q, signal) {
      const { body } = await http.request<AgentList>(ServicePath.Agents, { query: { q }, signal });
      return body.agentDescriptions.map(({ agentId, displayName }) => ({
        id: `28:${agentId}`,
        name: displayName,
      }));
    },
    async profiles(ids, signal) {
      const usernames = ids.map((id) => (isBotId(id) ? id : withoutPrefix(id)));
      const found: WireProfile[] = [];
      for (let start = 0; start < ids.length; start += MAX_PROFILE_BATCH) {
        const body = { usernames: usernames.slice(start, start + MAX_PROFILE_BATCH) };
        const call = { method: 'POST', body, signal } as const;
        found.push(...(await http.request<WireProfile[]>(ServicePath.Profiles, call)).body);
      }
      return found.flatMap((profile, index) =>
        'status' in profile ? [] : { id: ids[index] ?? '', name: profile.displayname },
      );
    },
    async byEmail(address, signal) {
      const call = { method: 'POST', body: { Emails: [address] }, signal } as const;
      const [match] = (await http.request<EmailMatch[]>(ServicePath.EmailLookup, call)).body;
      return match && { id: match.mri, name: match.displayName };
    },
  };
}

export function searchService(http: AuthorizedHttp): SearchService {
  return {
    async conversations(q, signal) {
      const call = { query: { q }, signal };
      const { body } = await http.request<ConversationPage>(ServicePath.ConversationSearch, call);
      return body.conversations.map(summaryFromWire);
    },
    async messages(q, request, signal) {
      const { body } = await http.request<MessagePage & { names: Partial<Record<string, string>> }>(
        ServicePath.MessageSearch,
        { query: { ...pageQuery(request), q }, signal },
      );
      const items = body.messages.map((wire) => ({
        conversationId: wire.conversationid,
        conversationName: body.names[wire.conversationid] ?? '',
        message: messageFromWire(wire),
      }));
      return { items, older: olderPosition(body._metadata) };
    },
  };
}
