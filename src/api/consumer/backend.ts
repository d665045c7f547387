import type { Clock } from '../../platform/clock.ts';
import type { MediaPath, PicturesReply } from '../../protocol/object-wire.ts';
import { conversationPath, Path } from '../../protocol/paths.ts';
import type { WirePresence } from '../../protocol/people-wire.ts';
import type { ConversationPage, MessagePage, WireConversation } from '../../protocol/wire.ts';
import { RequestFailure } from '../../rules/failure.ts';
import { formatHorizon } from '../../rules/horizon.ts';
import { isBotId, withoutPrefix } from '../../rules/ids.ts';
import { CLEAR_TYPING, TYPING } from '../../rules/message.ts';
import type { AuthorizedHttp } from '../authorized-http.ts';
import type { Backend } from '../backend.ts';
import { messageFromWire, presenceFromWire, summaryFromWire } from '../from-wire.ts';
import { olderPosition, pageQuery } from './paging.ts';

/** Spelt out, so that the rest of the objects service loads only with the code for files. */
const PICTURES_PATH: typeof MediaPath.Pictures = '/media/v1/pictures';

export function consumerBackend(http: AuthorizedHttp, clock: Clock): Backend {
  const messagesPath = (id: string): string => `${conversationPath(id)}/messages`;
  return {
    traits: {},
    chat: {
      async open(id, signal) {
        const { body } = await (isBotId(id)
          ? http.request<WireConversation>(`${Path.AddBot}/${withoutPrefix(id)}`, { method: 'PUT', signal })
          : http.request<WireConversation>(conversationPath(id), { signal }));
        return summaryFromWire(body);
      },

      async messages(id, request, signal) {
        const { body } = await http.request<MessagePage>(messagesPath(id), {
          query: pageQuery(request),
          signal,
        });
        return { items: body.messages.map(messageFromWire), older: olderPosition(body._metadata) };
      },

      async send(id, { clientId, content, type = 'RichText' }, signal) {
        const body = { messagetype: type, contenttype: 'text', content, clientmessageid: clientId };
        const reply = await http.request<{ OriginalArrivalTime?: number } | undefined>(messagesPath(id), {
          method: 'POST',
          body,
          signal,
        });
        if (!reply.body?.OriginalArrivalTime)
          throw new RequestFailure(0, 'The reply does not confirm the message');
        return reply.body.OriginalArrivalTime;
      },

      async signalTyping(id, isTyping) {
        const body = { messagetype: isTyping ? TYPING : CLEAR_TYPING, contenttype: 'text', content: '' };
        await http.request(messagesPath(id), { method: 'POST', body, retries: 0 });
      },

      async markRead(id, messageId, signal) {
        await http.request(`${conversationPath(id)}/properties`, {
          method: 'PUT',
          query: { name: 'consumptionhorizon' },
          body: { consumptionhorizon: formatHorizon(messageId, clock.now()) },
          keepalive: true,
          signal,
        });
      },
    },

    recents: {
      async list(request, signal, filter) {
        const call = { query: { ...pageQuery(request), filter }, retries: 1, signal };
        const { body } = await http.request<ConversationPage>(Path.Conversations, call);
        return { items: body.conversations.map(summaryFromWire), older: olderPosition(body._metadata) };
      },
    },

    presence: {
      async watch(cMri, signal) {
        const call = { query: { cMri }, signal };
        const { body } = await http.request<{ Responses: { Payload: WirePresence }[] }>(Path.Presences, call);
        return body.Responses.map(({ Payload }) => presenceFromWire(Payload));
      },
    },

    async pictures(ids, signal) {
      const call = { method: 'POST', body: { ids }, signal } as const;
      return (await http.request<PicturesReply>(PICTURES_PATH, call)).body.pictures;
    },

    http,
    services: async () => (await import('./services.ts')).consumerServices(http, clock),
  };
}
