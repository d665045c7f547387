import type { Clock } from '../../platform/clock.ts';
import { conversationPath } from '../../protocol/paths.ts';
import type { MessagePage } from '../../protocol/wire.ts';
import { formatHorizon } from '../../rules/horizon.ts';
import type { AuthorizedHttp } from '../authorized-http.ts';
import { messageFromWire } from '../from-wire.ts';
import type { ConversationActions, MessageActions } from '../services.ts';
import { actor, property } from './actor.ts';

export function messageActions(http: AuthorizedHttp, clock: Clock): MessageActions {
  const act = actor(http);
  const path = (id: string, messageId: number): string => `${conversationPath(id)}/messages/${messageId}`;
  return {
    edit: (id, messageId, content) =>
      act('PUT', path(id, messageId), { body: { messagetype: 'RichText', content } }),
    remove: (id, messageId) => act('DELETE', path(id, messageId), { query: { behavior: 'softDelete' } }),
    react: (id, messageId, key, isOn) =>
      act(
        isOn ? 'PUT' : 'DELETE',
        `${path(id, messageId)}/properties`,
        property('emotions', { key, value: clock.now() }),
      ),
    pin: (id, messageId, isOn) =>
      act(isOn ? 'PUT' : 'DELETE', `${path(id, messageId)}/properties`, property('pinned', true)),
    async pinned(id, signal) {
      const call = { query: { pinned: 'true', pageSize: 200 }, signal };
      const { body } = await http.request<MessagePage>(`${conversationPath(id)}/messages`, call);
      return body.messages.map(messageFromWire);
    },
  };
}

export function conversationActions(http: AuthorizedHttp, clock: Clock): ConversationActions {
  const act = actor(http);
  const set = (id: string, name: string, value: unknown): Promise<void> =>
    act('PUT', `${conversationPath(id)}/properties`, property(name, value));
  return {
    mark: (id, mark, isOn) => (mark === 'muted' ? set(id, 'alerts', !isOn) : set(id, mark, isOn)),
    setBookmark: (id, messageId) =>
      set(id, 'consumptionHorizonBookmark', formatHorizon(messageId, clock.now())),
    // A repeat would also clear what arrived after the first try.
    clear: (id) => act('DELETE', `${conversationPath(id)}/messages`, { retries: 0 }),
  };
}
