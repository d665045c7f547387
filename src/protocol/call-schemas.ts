import { z } from 'zod';
import { parseGuid } from '../rules/ids.ts';
import { parseTarget } from '../rules/target.ts';
import { MAX_SIGNALS_PER_BATCH } from './call-wire.ts';

export const MAX_SDP_LENGTH = 64 * 1024;

const guid = z.string().max(64).transform(parseGuid).pipe(z.string('Expected a GUID'));
const sending = z.object({ microphone: z.boolean(), camera: z.boolean(), screen: z.boolean() });

const signal = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['offer', 'answer']), sdp: z.string().max(MAX_SDP_LENGTH) }),
  z.object({
    type: z.literal('candidate'),
    candidate: z.object({
      candidate: z.string().max(1024),
      sdpMid: z.string().max(32).nullish(),
      sdpMLineIndex: z.int().min(0).max(16).nullish(),
    }),
  }),
  z.object({ type: z.literal('restart') }),
]);

export const callParams = z.object({ callId: guid });
export const legParams = callParams.extend({ legId: guid });
export const legBody = z.object({ sending });
export const leaveQuery = z.object({ reason: z.literal('dropped').optional() });

export const startBody = legBody.extend({
  id: guid,
  legId: guid,
  target: z
    .string()
    .max(256)
    .transform((text) => parseTarget(text))
    .transform((target) => (target?.type === 'join' ? undefined : target?.id))
    .pipe(z.string('Expected the id of a person, a bot, a group or a phone number')),
  withVideo: z.boolean().default(false),
});

export const signalsBody = z.object({
  batch: z.int().min(1),
  signals: z.array(z.object({ peer: z.string().max(64), signal })).max(MAX_SIGNALS_PER_BATCH),
});

export type StartInput = z.infer<typeof startBody>;
export type SignalsInput = z.infer<typeof signalsBody>;
