import type { FastifyInstance, FastifyRequest } from 'fastify';
import { botActivity, newConversationBody } from '../../../src/protocol/activity-schema.ts';
import { idParams } from '../../../src/protocol/chat-schemas.ts';
import { normalizeId } from '../../../src/rules/ids.ts';
import { accountOf, type ChannelAccount } from '../../services/bots/bot-activities.ts';
import { issuerAt } from '../../services/bots/bot-keys.ts';
import type { BotSeat } from '../../services/bots/bot-replies.ts';
import { Refusal } from '../../services/refusal.ts';
import type { RouteContext } from '../route-context.ts';

const { id: part } = idParams.shape;
const seatParams = idParams.partial().extend({ secret: part });
const itemParams = seatParams.extend({ item: part });

const CONVERSATIONS = '/bots/:secret/v3/conversations';
const CONVERSATION = `${CONVERSATIONS}/:id`;
const KEYS = 'discovery/v2.0/keys';

/** The Bot Connector API, which a bot calls to answer, and the keys by which it can know our requests. */
export function botConnectorRoutes(
  app: FastifyInstance,
  { services: { botReplies, botKeys }, site }: RouteContext,
): void {
  const itemOf = (request: FastifyRequest): string => itemParams.parse(request.params).item;

  function seatOf(request: FastifyRequest): Promise<BotSeat> {
    const { secret, id } = seatParams.parse(request.params);
    return botReplies.identify(secret, id);
  }

  async function members(request: FastifyRequest): Promise<ChannelAccount[]> {
    return (await botReplies.members(await seatOf(request))).map(accountOf);
  }

  for (const path of [`${CONVERSATION}/activities`, `${CONVERSATION}/activities/:item`])
    app.post(path, async (request) => ({
      id: await botReplies.accept(await seatOf(request), botActivity.parse(request.body)),
    }));

  app.put(`${CONVERSATION}/activities/:item`, async (request) => ({
    id: await botReplies.update(await seatOf(request), itemOf(request), botActivity.parse(request.body)),
  }));

  app.delete(`${CONVERSATION}/activities/:item`, async (request) => {
    await botReplies.remove(await seatOf(request), itemOf(request));
    return {};
  });

  for (const path of ['members', 'activities/:item/members']) app.get(`${CONVERSATION}/${path}`, members);
  app.get(`${CONVERSATION}/pagedmembers`, async (request) => ({ members: await members(request) }));

  app.get(`${CONVERSATION}/members/:item`, async (request) => {
    const member = (await members(request)).find(({ id }) => id === normalizeId(itemOf(request)));
    if (!member) throw new Refusal(404, 'There is no such member.');
    return member;
  });

  // A serviceUrl is good for one conversation, so this gives that one again, and starts none.
  app.post(CONVERSATIONS, async (request) => {
    const seat = await seatOf(request);
    const { members: wanted, activity } = newConversationBody.parse(request.body);
    if (wanted[0]?.id !== seat.member.address)
      throw new Refusal(403, 'A bot can write first only to the person of this serviceUrl.');
    const activityId = activity && (await botReplies.accept(seat, { ...activity, conversation: undefined }));
    return { id: seat.member.conversationId, activityId: activityId ?? undefined };
  });

  app.get('/bots/.well-known/openid-configuration', (request) => {
    const issuer = issuerAt(site.baseUrl(request));
    return { issuer, jwks_uri: `${issuer}/${KEYS}`, id_token_signing_alg_values_supported: ['RS256'] };
  });

  // The Agents SDK looks here without asking.
  app.get(`/bots/${KEYS}`, async () => ({ keys: await botKeys.published() }));
}
