import { z } from 'zod';
import { parseBotId, parsePersonId } from '../rules/ids.ts';
import { countCharacters } from '../rules/message-length.ts';

/** A number, or its digits. Plain coercion would also read `null`, `true` and `[]` as numbers. */
export const count = z
  .union([z.number(), z.string().regex(/^\d+$/).transform(Number)], 'Expected a whole number')
  .pipe(z.int().nonnegative());

export const clientId = z.union([z.string().max(64), z.number().transform(String)]);
export const switchValue = z.union(
  [z.boolean(), z.string().trim().pipe(z.stringbool())],
  'Expected true or false',
);

/** A person's or a bot's id. A name with no prefix is a person's. */
export const userId = z
  .string()
  .max(256)
  .transform((id) => (id.trim().startsWith('28:') ? parseBotId(id) : parsePersonId(id)))
  .pipe(z.string('Expected the id of a person or a bot'));

/** Line ends and runs of spaces become one space. The length is in characters as a person counts them. */
export function oneLine(most: number): z.ZodType<string> {
  return z
    .string()
    .max(most * 16, `Expected at most ${most} characters`)
    .transform((text) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim())
    .refine((text) => countCharacters(text, most + 1) <= most, `Expected at most ${most} characters`);
}

export function withLowerCaseKeys<T>(schema: z.ZodType<T, Record<string, unknown>>): z.ZodType<T> {
  return z
    .record(z.string(), z.unknown())
    .transform((object) =>
      Object.fromEntries(Object.entries(object).map(([key, value]) => [key.toLowerCase(), value])),
    )
    .pipe(schema);
}

/** A parameter that may be given once or several times. */
export function repeatable<T>(item: z.ZodType<T>, most: number): z.ZodType<T[]> {
  return z.preprocess((given) => [given ?? []].flat(), z.array(item).max(most));
}
