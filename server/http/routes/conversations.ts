import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import {
  conversationProperties,
  DEFAULT_CONVERSATION_PAGE,
  idParams,
  nameQuery,
  pageQuery,
} from '../../../src/protocol/chat-schemas.ts';
import { Path } from '../../../src/protocol/paths.ts';
import type { ConversationPage } from '../../../src/protocol/wire.ts';
import { parseBotId } from '../../../src/rules/ids.ts';
import { Refusal } from '../../services/refusal.ts';
import { callerOf } from '../callers.ts';
import { presentConversation, presentPageLinks } from '../presenters.ts';
import { addressOf, pageRequestOf, type RouteContext } from '../route-context.ts';

const anyObject = z.record(z.string(), z.unknown());

function readProperty(name: string, body: unknown): [name: string, value: string] {
  const property = Object.entries(conversationProperties).find(([known]) => known.toLowerCase() === name);
  if (!property)
    throw new Refusal(400, `name: expected one of ${Object.keys(conversationProperties).join(', ')}.`);
  const [knownName, schema] = property;
  const given = Object.entries(anyObject.parse(body)).find(([key]) => key.toLowerCase() === name);
  const value = schema.safeParse(given?.[1]);
  if (!value.success) throw new Refusal(400, `${knownName}: ${value.error.issues[0]?.message}`);
  return [knownName, value.data];
}

export function conversationRoutes(app: FastifyInstance, { services, site, now }: RouteContext): void {
  app.get(Path.Conversations, async (request): Promise<ConversationPage> => {
    const base = site.baseUrl(request);
    const page = await services.conversations.list(
      callerOf(request).user,
      pageRequestOf(request, DEFAULT_CONVERSATION_PAGE),
    );
    const wantsOnlyGroups = pageQuery.parse(request.query).targetType?.toLowerCase() === 'thread';
    const shown = wantsOnlyGroups ? { ...page, items: [], backward: undefined } : page;
    return {
      conversations: shown.items.map((entry) => presentConversation(base, entry, now())),
      _metadata: { totalCount: shown.items.length, ...presentPageLinks(base + request.url, shown) },
    };
  });

  app.get(`${Path.Conversations}/:id`, async (request) => {
    const entry = await services.conversations.get(callerOf(request).user, addressOf(request));
    return presentConversation(site.baseUrl(request), entry, now());
  });

  app.put(`${Path.Conversations}/:id/properties`, async (request) => {
    const [name, value] = readProperty(nameQuery.parse(request.query).name, request.body);
    await services.conversations.setProperty(callerOf(request).user, addressOf(request), name, value);
    return {};
  });

  app.put(`${Path.AddBot}/:id`, async (request) => {
    const botId = parseBotId(idParams.parse(request.params).id);
    if (!botId) throw new Refusal(400, 'id: expected a bot’s GUID.');
    const entry = await services.conversations.start(callerOf(request).user, botId);
    return presentConversation(site.baseUrl(request), entry, now());
  });
}
