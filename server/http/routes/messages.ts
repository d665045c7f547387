import type { FastifyInstance, FastifyRequest } from 'fastify';
import {
  DEFAULT_MESSAGE_PAGE,
  editBody,
  messageParams,
  pageQuery,
  sendBody,
} from '../../../src/protocol/chat-schemas.ts';
import { messageExtras } from '../../../src/protocol/enterprise-schemas.ts';
import {
  MESSAGE_PROPERTIES,
  parsePropertyChange,
  USER_PROPERTIES,
} from '../../../src/protocol/message-property-schemas.ts';
import { conversationPath, Path, ServicePath } from '../../../src/protocol/paths.ts';
import { searchQuery } from '../../../src/protocol/people-schemas.ts';
import type { MessagePage } from '../../../src/protocol/wire.ts';
import { counterpartOf } from '../../../src/rules/enterprise-ids.ts';
import { isPersonId } from '../../../src/rules/ids.ts';
import { CLEAR_TYPING, TYPING } from '../../../src/rules/message.ts';
import { callerOf } from '../callers.ts';
import { COMPRESSED } from '../compressed-replies.ts';
import { localeOf } from '../locale.ts';
import { namedProperty } from '../named-property.ts';
import { messageLink, presentMessage, presentPageLinks } from '../presenters/chat.ts';
import { addressOf, pageRequestOf, type RouteContext } from '../route-context.ts';

const MESSAGES = `${Path.Conversations}/:id/messages`;

/** Consumer clients put other things in a message's `properties`, which are ignored. */
function extrasOf(request: FastifyRequest): ReturnType<typeof messageExtras.parse> {
  return messageExtras.parse(callerOf(request).user.tenantId === null ? {} : request.body);
}

export function messageRoutes(app: FastifyInstance, { services, site, now }: RouteContext): void {
  const { messages, messageEdits } = services;

  app.get(MESSAGES, COMPRESSED, async (request): Promise<MessagePage> => {
    const base = site.baseUrl(request);
    const address = addressOf(request);
    const page = await messages.list(
      callerOf(request).user,
      address,
      pageRequestOf(request, DEFAULT_MESSAGE_PAGE),
      pageQuery.parse(request.query).pinned,
    );
    const [, query = ''] = request.url.split('?');
    return {
      messages: page.items.map((message) => presentMessage(base, address, message)),
      _metadata: presentPageLinks(`${base}${conversationPath(address)}/messages?${query}`, page),
    };
  });

  app.get(ServicePath.MessageSearch, async (request) => {
    const base = site.baseUrl(request);
    const { q } = searchQuery.parse(request.query);
    const hits = await messages.search(
      callerOf(request).user,
      q,
      pageRequestOf(request, DEFAULT_MESSAGE_PAGE),
    );
    return {
      messages: hits.items.map((hit) => presentMessage(base, hit.address, hit)),
      names: hits.names,
      _metadata: presentPageLinks(base + request.url, hits),
    };
  });

  app.post(MESSAGES, async (request, reply) => {
    const { user } = callerOf(request);
    const address = addressOf(request);
    const body = sendBody.parse(request.body);
    const { messagetype: type, content, clientmessageid: clientId, skypeemoteoffset: emoteOffset } = body;
    const { mentions, fileIds } = extrasOf(request);
    let id = now();
    if (type === TYPING || type === CLEAR_TYPING) {
      await messages.signalTyping(user, address, type === TYPING);
    } else if (body.skypeeditedid) {
      ({ id } = await messageEdits.edit(
        user,
        address,
        { clientId: body.skypeeditedid },
        { type, content, mentions },
      ));
    } else {
      // Only a bot is told a user's locale, and a group may hold one.
      const sender = isPersonId(counterpartOf(user.id, address))
        ? user
        : await services.botRequests.withLocale(user, localeOf(request));
      const send = { type, content, clientId, emoteOffset, mentions };
      ({ id } = await messages.sendWithFiles(sender, address, send, fileIds));
    }
    reply.code(201).header('location', messageLink(site.baseUrl(request), address, id));
    return { OriginalArrivalTime: id };
  });

  app.put(`${MESSAGES}/:messageId`, async (request) => {
    const { messagetype: type, content } = editBody.parse(request.body);
    const reference = { id: messageParams.parse(request.params).messageId };
    const message = await messageEdits.edit(callerOf(request).user, addressOf(request), reference, {
      type,
      content,
      mentions: extrasOf(request).mentions,
    });
    return { edittime: message.editedAt ?? undefined, deletetime: message.deletedAt ?? undefined };
  });

  app.delete(`${MESSAGES}/:messageId`, async (request) => {
    const reference = { id: messageParams.parse(request.params).messageId };
    const message = await messageEdits.remove(callerOf(request).user, addressOf(request), reference);
    return { deletetime: message.deletedAt };
  });

  app.route({
    method: ['PUT', 'DELETE'],
    url: `${MESSAGES}/:messageId/properties`,
    async handler(request) {
      const { messageId } = messageParams.parse(request.params);
      const [name, given] = namedProperty(request, [...new Set([...MESSAGE_PROPERTIES, ...USER_PROPERTIES])]);
      const change = parsePropertyChange(name, given, request.method === 'DELETE');
      await services.messageProperties.change(callerOf(request).user, addressOf(request), messageId, change);
      return {};
    },
  });
}
