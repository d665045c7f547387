import { z } from 'zod';
import { HORIZON_PATTERN } from '../rules/horizon.ts';
import { ACTIVE_TIMEOUT_S, POLL_WAIT_S } from './wire.ts';

export const DEFAULT_MESSAGE_PAGE = 20;
export const DEFAULT_CONVERSATION_PAGE = 100;
export const MAX_PAGE = 200;

/** A number, or its digits. Plain coercion would also read `null`, `true` and `[]` as numbers. */
const count = z
  .union([z.number(), z.string().regex(/^\d+$/).transform(Number)], 'Expected a whole number')
  .pipe(z.int().nonnegative());
const countUpTo = (most: number): z.ZodType<number> => count.pipe(z.number().max(most));
const clientId = z.union([z.string().max(64), z.number().transform(String)]);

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
const flag = z.union([z.boolean(), z.stringbool()]).transform(String);

/** By the name that replies use. Values are stored and returned as strings. */
export const conversationProperties = {
  consumptionhorizon: horizon,
  consumptionHorizonBookmark: horizon,
  alerts: flag,
  favorite: flag,
  pinned: flag,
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
