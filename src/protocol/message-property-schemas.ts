import { z } from 'zod';
import { switchValue } from './fields.ts';

const MAX_VALUE_LENGTH = 4096;
/** It is the time of the click. Longer ones would let a few members use up everyone's room. */
const MAX_REACTION_VALUE_LENGTH = 20;

export type PropertyChange =
  | { scope: 'pin'; isOn: boolean }
  /** One value for the message. Undefined removes it. */
  | { scope: 'message'; name: string; value: string | undefined }
  /** The caller's own value under a key. */
  | { scope: 'user'; name: string; key: string; value: string | undefined };

export const MESSAGE_PROPERTIES = ['pinned', 'activityData', 'prototype_skypex'];
export const USER_PROPERTIES = ['emotions', 'poll', 'translations', 'activityData', 'smsdeliveryreports'];

/** Undefined for no value, and for one that is nested deeply enough to overflow the stack. */
function asText(value: unknown): string | undefined {
  try {
    return typeof value === 'string' ? value : JSON.stringify(value);
  } catch {
    return undefined;
  }
}

const text = z.unknown().transform(asText).pipe(z.string('Expected a value').max(MAX_VALUE_LENGTH));

/** Some clients send the object as JSON inside a string. */
function unwrapped(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const annotation = z.preprocess(
  unwrapped,
  z.object({
    key: z
      .string()
      .trim()
      .min(1)
      .max(64)
      .regex(/^\P{Cc}*$/u, 'Expected one line of text'),
    value: text.default(''),
  }),
);

const reaction = annotation.refine(
  ({ value }) => value.length <= MAX_REACTION_VALUE_LENGTH,
  'Expected a time as the value',
);

/** `name` is one of the lists above, and `given` is what the body holds under it. */
export function parsePropertyChange(name: string, given: unknown, isRemoval: boolean): PropertyChange {
  const read = <T>(schema: z.ZodType<T>): T =>
    z.object({ [name]: schema }).parse({ [name]: given })[name] as T;
  if (name === 'pinned') return { scope: 'pin', isOn: !isRemoval && read(switchValue) };
  // `activityData` is in both lists, and is a user's when it has a key.
  const isBoth = MESSAGE_PROPERTIES.includes(name) && USER_PROPERTIES.includes(name);
  if (isBoth ? !annotation.safeParse(given).success : MESSAGE_PROPERTIES.includes(name))
    return { scope: 'message', name, value: isRemoval ? undefined : read(text) };
  const { key, value } = read(name === 'emotions' ? reaction : annotation);
  return {
    scope: 'user',
    name: isBoth ? 'userActivityData' : name,
    key: name === 'emotions' ? key.toLowerCase() : key,
    value: isRemoval ? undefined : value,
  };
}
