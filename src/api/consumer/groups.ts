import type { Clock } from '../../platform/clock.ts';
import { encodeId, ServicePath } from '../../protocol/paths.ts';
import type { WireInvitation, WireThread } from '../../protocol/thread-wire.ts';
import type { GroupSettings } from '../../rules/group.ts';
import { newClientId } from '../../rules/random-ids.ts';
import type { AuthorizedHttp } from '../authorized-http.ts';
import type { GroupService } from '../services.ts';
import { actor, property } from './actor.ts';

const WIRE_NAMES: Record<keyof GroupSettings, string> = {
  topic: 'topic',
  joiningEnabled: 'joiningenabled',
  historyDisclosed: 'historydisclosed',
  moderated: 'moderatedthread',
};

export function groupService(http: AuthorizedHttp, clock: Clock): GroupService {
  const act = actor(http);
  const path = (id: string): string => `${ServicePath.Threads}/${encodeId(id)}`;
  const post = async <T>(to: string, body: object): Promise<T> =>
    (await http.request<T>(to, { method: 'POST', body })).body;
  return {
    async create(memberIds, settings) {
      const chosen = Object.entries(settings).map(([name, value]) => [
        WIRE_NAMES[name as keyof GroupSettings],
        value,
      ]);
      const thread = await post<WireThread>(ServicePath.Threads, {
        members: memberIds.map((id) => ({ id })),
        properties: { threadType: 'chat', chatFilesIndexId: '2', ...Object.fromEntries(chosen) },
        clientthreadid: newClientId(() => clock.random()),
      });
      return thread.id;
    },
    async roster(id, signal) {
      const { version, members, joinLink } = (await http.request<WireThread>(path(id), { signal })).body;
      return {
        version,
        joinLink,
        members: members.map((member) => ({
          id: member.id,
          name: member.friendlyName,
          role: member.role.toLowerCase() === 'admin' ? 'admin' : 'user',
        })),
      };
    },
    add: (id, memberIds) =>
      act('POST', `${path(id)}/members`, {
        body: { members: memberIds.map((memberId) => ({ id: memberId, shareHistoryTime: -1 })) },
      }),
    remove: (id, memberId) => act('DELETE', `${path(id)}/members/${encodeId(memberId)}`),
    setRole: (id, memberId, role) =>
      act('PUT', `${path(id)}/members/${encodeId(memberId)}`, { body: { role, onlyIfMember: true } }),
    configure: (id, name, value) => act('PUT', `${path(id)}/properties`, property(WIRE_NAMES[name], value)),
    makeLink: async (threadId) => (await post<{ url: string }>(ServicePath.JoinLinks, { threadId })).url,
    revokeLinks: (threadId) => act('DELETE', ServicePath.JoinLinks, { query: { threadId } }),
    async invitation(code, signal) {
      const { body } = await http.request<WireInvitation>(`${ServicePath.JoinLinks}/${code}`, { signal });
      const { threadId: conversationId, topic, memberCount, isMember } = body;
      return { conversationId, topic, memberCount, isMember };
    },
    join: async (code, displayName) =>
      (await post<{ threadId: string }>(`${ServicePath.JoinLinks}/${code}/members`, { displayName }))
        .threadId,
  };
}
