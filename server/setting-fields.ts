import { z } from 'zod';

export const onOff = z.union([z.boolean(), z.string().trim().pipe(z.stringbool())], 'Expected on or off');

export function commaList(item: z.ZodType<string>): z.ZodType<string[]> {
  return z.preprocess(
    (value) =>
      typeof value === 'string' || Array.isArray(value)
        ? String(value)
            .split(/[\s,;]+/)
            .filter(Boolean)
        : value,
    z.array(item),
  );
}
