import { z } from 'zod';

export const displayName = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .regex(/^\P{Cc}*$/u, 'Expected one line of text');

export const guestBody = z.object({
  name: displayName.optional(),
  secret: z.string().max(128).optional(),
});

/** A field that is left out keeps its stored value; `null` removes it. */
export const userBody = z.strictObject({
  displayName,
  email: z.string().trim().pipe(z.email()).nullish(),
  password: z.string().min(1).max(1024).nullish(),
  openToGuests: z.boolean().optional(),
  backend: z.literal('consumer', 'Only the consumer backend is available').optional(),
});

export const botBody = z.strictObject({
  displayName,
  endpoint: z
    .url({ protocol: /^https?$/, error: 'Expected an http or https address' })
    .max(2048)
    .refine(
      (address) => !/^https?:\/\/[^/]*@/i.test(address),
      'The address cannot hold a user name or password',
    ),
});

export const passwordSignInBody = z.object({ name: z.string().max(256), password: z.string().max(1024) });

export type UserInput = z.infer<typeof userBody>;
export type BotInput = z.infer<typeof botBody>;
