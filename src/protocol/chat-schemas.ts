import { z } from 'zod';
import { HORIZON_PATTERN } from '../rules/horizon.ts';
import { normalizeId } from '../rules/ids.ts';
import { clientId, count, switchValue } from './fields.ts';
import { ACTIVE_TIMEOUT_S, POLL_WAIT_S } from './wire.ts';

export const DEFAULT_MESSAGE_PAGE = 20;
export const DEFAULT_CONVERSATION_PAGE = 100;
export const MAX_PAGE = 200;

const countUpTo = (most: number): z.ZodType<number> => count.pipe(z.number().max(most));

export const idParams = z.object({ id: z.string().min(1).max(256) });
export const messageParams = idParams.extend({ messageId: count });
export const nameQuery = z.object({ name: z.string().transform((name) => name.toLowerCase()) });

export const pageQuery = z.object({
  pageSize: count
    .pipe(z.number().min(1))
    .transform((size) => Math.min(size, MAX_PAGE))
    .optional(),
  startTime: count.default(0),
  syncState: z.string().max(512).optional(),
  targetType: z.string().max(256).optional(),
  filter: z.literal('marked').optional(),
  pinned: switchValue.optional(),
});

export const editBody = z.object({
  messagetype: z.string().max(64),
  content: z
    .string()
    .nullish()
    .transform((content) => content ?? ''),
});

export const sendBody = editBody.extend({
  clientmessageid: clientId.nullish(),
  skypeeditedid: clientId.nullish(),
  skypeemoteoffset: countUpTo(1000).nullish(),
});

const horizon = z.string().regex(HORIZON_PATTERN, 'Expected three parts separated by semicolons');
const flag = switchValue.transform(String);

/** By the name that replies use. Values are stored and returned as strings. */
export const conversationProperties = {
  consumptionhorizon: horizon,
  consumptionHorizonBookmark: horizon,
  alerts: flag,
  favorite: flag,
  pinned: flag,
  conversationblocked: flag,
  conversationstatus: z.string().toLowerCase().pipe(z.literal('accepted', 'Expected Accepted')),
};

/** A list of conversations' ids, or the same as JSON or with commas in a string. */
export const favoritesProperty = {
  favorites: z
    .union([z.array(z.string()), z.string().transform((list): string[] => list.match(/[^\s",[\]]+/g) ?? [])])
    .pipe(z.array(idParams.shape.id.transform(normalizeId)).max(MAX_PAGE)),
};

const endpointFeatures = z
  .string()
  .max(512)
  .default('')
  .transform((list) => list.split(',').map((feature) => feature.trim()));
const interestedResources = z.array(z.string().max(300)).max(1000);
const channelType = z.string().toLowerCase();

export const endpointBody = z.object({ endpointFeatures });
export const resourcesBody = z.object({ interestedResources });

export const subscriptionBody = z
  .object({
    channelType: channelType.optional(),
    channeltype: channelType.optional(),
    interestedResources,
    cursor: count.optional(),
  })
  .refine((body) => (body.channelType ?? body.channeltype) === 'httplongpoll', {
    path: ['channelType'],
    error: 'Expected HttpLongPoll',
  });

export const endpointV2Body = endpointBody.extend({
  subscriptions: z
    .array(
      z.object({
        channelType: channelType.pipe(z.enum(['httplongpoll', 'trouterpush'])),
        interestedResources,
      }),
    )
    .max(2)
    .default([]),
});

export const pollOptions = z.object({
  ackId: count.optional(),
  cursor: count.optional(),
  wait: countUpTo(POLL_WAIT_S).default(POLL_WAIT_S),
});

export const activeBody = z.object({ timeout: countUpTo(3600).default(ACTIVE_TIMEOUT_S) });
export const endpointPropertiesBody = z.object({ supportsMessageProperties: flag });
