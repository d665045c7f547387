import { z } from 'zod';

/** What we read of a Bot Framework activity that a bot posts. */
export const botActivity = z.object({
  type: z.string().max(64),
  text: z.string().nullish(),
  textFormat: z.string().nullish(),
  summary: z.string().nullish(),
  attachments: z.array(z.unknown()).nullish(),
  conversation: z.object({ id: z.string() }).nullish(),
});

export type BotActivity = z.infer<typeof botActivity>;
