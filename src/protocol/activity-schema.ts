import { z } from 'zod';
import { MAX_CARDS } from '../rules/card.ts';
import { normalizeId } from '../rules/ids.ts';
import { MAX_MESSAGE_BYTES } from '../rules/message-length.ts';
import { clientId } from './fields.ts';

export const MAX_SUGGESTED_ACTIONS = 20;
/** Turning a value back into JSON uses the stack, so its nesting is bounded. A card needs far less. */
export const MAX_VALUE_DEPTH = 100;

export function isShallow(value: unknown, maxDepth = MAX_VALUE_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return Object.values(value).every((inner) => maxDepth > 0 && isShallow(inner, maxDepth - 1));
}

/** Any JSON, of a size that a message could have. */
const value = z
  .unknown()
  .refine((given) => isShallow(given), { error: `Expected at most ${MAX_VALUE_DEPTH} levels`, abort: true })
  .refine(
    (given) => (JSON.stringify(given) ?? '').length <= MAX_MESSAGE_BYTES,
    `Expected at most ${MAX_MESSAGE_BYTES} characters of JSON`,
  )
  .optional();

const name = z.string().max(256);
const label = z.string().max(2048).nullish();
const action = z.object({ type: name, title: label, text: label, displayText: label, image: label, value });

const entity = z.object({
  type: z.string().nullish(),
  streamType: z.string().nullish(),
  streamId: z.string().max(64).nullish(),
  streamSequence: z.number().nullish(),
});

const attachment = z.object({
  contentType: name.nullish(),
  content: z.unknown().optional(),
  contentUrl: z.string().nullish(),
  name: label,
});

/** What we read of a Bot Framework activity that a bot posts. */
export const botActivity = z.object({
  type: z.string().max(64),
  name: name.nullish(),
  value,
  text: z.string().nullish(),
  textFormat: z.string().nullish(),
  summary: z.string().nullish(),
  attachmentLayout: z.string().nullish(),
  attachments: z.array(attachment).max(MAX_CARDS).nullish(),
  suggestedActions: z.object({ actions: z.array(action).max(MAX_SUGGESTED_ACTIONS).nullish() }).nullish(),
  entities: z.array(entity).nullish(),
  channelData: z.unknown().optional(),
  conversation: z.object({ id: z.string() }).nullish(),
});

export const newConversationBody = z.object({
  members: z.array(z.object({ id: z.string().max(256).transform(normalizeId) })).length(1),
  activity: botActivity.nullish(),
});

/** In a group, `conversationId` names it. */
const toAgent = z.object({ conversationId: z.string().max(256).transform(normalizeId).optional(), value });

export const invokeBody = toAgent.extend({ name: name.min(1) });

/** An event, or a message as a card's button sends it: the transcript shows only its `displayText`. */
export const dataBody = z.discriminatedUnion('type', [
  toAgent.extend({
    type: z.literal('event'),
    name: name.min(1),
    id: clientId.optional(),
    displayText: z.undefined().optional(),
  }),
  toAgent.extend({
    type: z.literal('message'),
    text: z.string().max(MAX_MESSAGE_BYTES).optional(),
    displayText: z.string().optional(),
    id: clientId.optional(),
  }),
]);

export type BotActivity = z.infer<typeof botActivity>;
export type BotAttachment = z.infer<typeof attachment>;
export type DataInput = z.infer<typeof dataBody>;
export type InvokeInput = z.infer<typeof invokeBody>;
