import { ENVIRONMENTS, LABEL, parsePlatformId } from '../rules/deployment.ts';
import { parseTarget, targetType, type Target } from '../rules/target.ts';
import { parseWebAddress } from '../rules/web-address.ts';
import type { FlagProperty, ValueProperty } from './attributes.ts';
import { parseServer } from './server-address.ts';

const UNSUPPORTED_CONVERSATION_ID = 10_002;
const UNKNOWN_PREFIX = 10_502;

export interface ValueRule<T> {
  /** Undefined for a value that cannot be used. It is given trimmed text. */
  parse(text: string): T | undefined;
  /** What a usable value looks like, for the error message. */
  expects: string;
  /** For a value that cannot be used, if it is not the usual one. */
  code?(text: string): number;
  /** Without it the element cannot tell whom to talk to, so it does not fall back to a default. */
  isVital?: boolean;
}

const text: ValueRule<string> = { parse: (value) => value, expects: 'text' };

const address: ValueRule<string> = {
  parse: (value) => parseWebAddress(value, location.href),
  expects: 'https://…',
};

const label: ValueRule<string> = {
  parse: (value) => LABEL.exec(value)?.[0],
  expects: '[A-Za-z0-9 _.:/-]{1,64}',
};

const colour: ValueRule<string> = {
  parse: (value) => [value, `#${value}`].find((form) => CSS.supports('color', form)),
  expects: '#rrggbb',
};

export function oneOf<const T extends string>(...choices: T[]): ValueRule<T> {
  return {
    parse: (value) => choices.find((choice) => choice === value.toLowerCase()),
    expects: choices.join(' | '),
  };
}

function target(expects: string, type?: Target['type']): ValueRule<Target> {
  return {
    parse: (value) => parseTarget(value, type),
    expects,
    code: (value) => ((type ?? targetType(value)) ? UNSUPPORTED_CONVERSATION_ID : UNKNOWN_PREFIX),
    isVital: true,
  };
}

/** Apart from the names, so that a closed launcher does not pay for them. */
export const VALUE_RULES = {
  server: { parse: parseServer, expects: 'https://…', isVital: true },
  botId: target('GUID', 'agent'),
  contactId: target('user name', 'person'),
  contactEmail: target('name@example.com', 'email'),
  threadId: target('19:…@thread.skype', 'group'),
  joinLink: target('https://…/join/…', 'join'),
  phoneNumber: target('+44 20 7946 0000', 'phone'),
  targetId: target('8:name | 28:GUID | 4:+number | 19:…@thread.skype | https://…/join/…'),
  token: text,
  partner: text,
  tenant: text,
  theme: oneOf('auto', 'light', 'dark'),
  // The page has one language, so `chooseLanguage` reads it.
  locale: text,
  transport: oneOf('auto', 'socket', 'poll'),
  variant: oneOf('bubbles', 'compact'),
  heading: text,
  avatar: address,
  titleColor: colour,
  titleBackground: colour,
  prefill: text,
  payload: text,
  inputPlaceholder: text,
  privacyUri: address,
  touUri: address,
  provider: label,
  source: label,
  correlationId: label,
  platformFeature: oneOf('dynamics'),
  platformId: { parse: parsePlatformId, expects: '912 | 915…935' },
  environment: oneOf(...ENVIRONMENTS),
} satisfies Record<ValueProperty, ValueRule<unknown>>;

/** The usable values. Absent and unusable ones are undefined. */
export type Options = { [P in ValueProperty]?: ReturnType<(typeof VALUE_RULES)[P]['parse']> } & {
  [P in FlagProperty]?: boolean;
} & {
  /** From whichever attribute names one. */
  target?: Target;
};
