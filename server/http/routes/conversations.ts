import type { FastifyInstance, FastifyRequest } from 'fastify';
import {
  conversationProperties,
  DEFAULT_CONVERSATION_PAGE,
  pageQuery,
} from '../../../src/protocol/chat-schemas.ts';
import { searchQuery } from '../../../src/protocol/people-schemas.ts';
import { Path, ServicePath } from '../../../src/protocol/paths.ts';
import type { ConversationPage } from '../../../src/protocol/wire.ts';
import { counterpartOf, isGroupId } from '../../../src/rules/enterprise-ids.ts';
import type { ListFilter } from '../../services/conversations.ts';
import { Refusal } from '../../services/refusal.ts';
import { callerOf } from '../callers.ts';
import { COMPRESSED } from '../compressed-replies.ts';
import { checkedProperty } from '../named-property.ts';
import { presentConversation, presentPageLinks } from '../presenters/chat.ts';
import { addressOf, pageRequestOf, type RouteContext } from '../route-context.ts';

export function conversationRoutes(app: FastifyInstance, { services, site, now }: RouteContext): void {
  async function list(request: FastifyRequest, filter: ListFilter): Promise<ConversationPage> {
    const base = site.baseUrl(request);
    const pageRequest = pageRequestOf(request, DEFAULT_CONVERSATION_PAGE);
    const page = await services.conversations.list(callerOf(request).user, pageRequest, filter);
    return {
      conversations: page.items.map((entry) => presentConversation(base, entry, now())),
      _metadata: { totalCount: page.items.length, ...presentPageLinks(base + request.url, page) },
    };
  }

  app.get(Path.Conversations, COMPRESSED, (request) => {
    const { targetType, filter } = pageQuery.parse(request.query);
    return list(request, {
      onlyGroups: targetType?.toLowerCase() === 'thread',
      onlyMarked: filter === 'marked',
    });
  });

  app.get(ServicePath.ConversationSearch, (request) =>
    list(request, { query: searchQuery.parse(request.query).q }),
  );

  app.get(`${Path.Conversations}/:id`, async (request) => {
    const entry = await services.conversations.get(callerOf(request).user, addressOf(request));
    return presentConversation(site.baseUrl(request), entry, now());
  });

  app.put(`${Path.Conversations}/:id/properties`, async (request) => {
    const { user } = callerOf(request);
    const address = addressOf(request);
    const [name, value] = checkedProperty(request, conversationProperties);
    if (name !== 'conversationblocked' && name !== 'conversationstatus') {
      await services.conversationMarks.set(user, address, name, value);
      return {};
    }
    const { standing } = await services.conversations.get(user, address);
    if (name === 'conversationblocked') {
      if (isGroupId(address)) throw new Refusal(400, 'A group cannot be blocked. Leave it.');
      await services.contacts.setBlocked(user, counterpartOf(user.id, address), value === 'true');
    } else if (standing.status === 'AcceptPendingSender') {
      throw new Refusal(403, 'Only its recipient can accept an invitation.');
    } else if (standing.status === 'AcceptPendingRecipient') {
      await services.contacts.accept(user, counterpartOf(user.id, address));
    }
    return {};
  });

  app.delete(`${Path.Conversations}/:id/messages`, (request) =>
    services.conversationMarks.clear(callerOf(request).user, addressOf(request)).then(() => ({})),
  );
}
