import { parseBotId, parsePersonId } from '../rules/ids.ts';

export interface Attribute<T> {
  /** The attribute's names. The first is the one that the property writes. */
  names: string[];
  /** Undefined for a value that cannot be used. It is given trimmed text. */
  parse(text: string): T | undefined;
  /** What a usable value looks like, for the error message and the docs. */
  expects: string;
  isFlag?: boolean;
  /** Without it the element cannot tell whom to talk to, so it does not fall back to a default. */
  isVital?: boolean;
}

function withDataForm(name: string): string[] {
  return [name, `data-${name}`];
}

function text(names: string[]): Attribute<string> {
  return { names, parse: (value) => value, expects: 'text' };
}

function oneOf<const T extends string>(names: string[], ...choices: T[]): Attribute<T> {
  return {
    names,
    parse: (value) => choices.find((choice) => choice === value.toLowerCase()),
    expects: choices.join(' | '),
  };
}

function flag(names: string[]): Attribute<boolean> {
  // `open="open"` is how XHTML and some templates write a bare attribute.
  const parse = (value: string): boolean | undefined =>
    ['', 'true', ...names].includes(value.toLowerCase()) ||
    (value.toLowerCase() === 'false' ? false : undefined);
  return { names, parse, expects: 'true | false', isFlag: true };
}

function parseServer(value: string): string | undefined {
  if (!/^(?:https?:\/\/|\/)/i.test(value) || !URL.canParse(value, location.href)) return undefined;
  const { origin, pathname } = new URL(value, location.href);
  return origin + pathname.replace(/\/+(?:swc\.js)?$/, '');
}

/** The one table of attributes, by property name. The elements, their types and their docs come from it. */
export const ATTRIBUTES = {
  server: { names: ['server'], parse: parseServer, expects: 'https://…', isVital: true },
  botId: { names: withDataForm('bot-id'), parse: parseBotId, expects: 'GUID', isVital: true },
  contactId: { names: withDataForm('contact-id'), parse: parsePersonId, expects: 'user name', isVital: true },
  token: text(withDataForm('token')),
  forceAuthentication: flag(withDataForm('force-authentication')),
  skypeOnly: flag(withDataForm('skype-only')),
  launcher: flag(['launcher']),
  open: flag(['open']),
  theme: oneOf(withDataForm('theme'), 'auto', 'light', 'dark'),
  transport: oneOf(['transport'], 'auto', 'socket', 'poll'),
  heading: text(['heading', 'data-title']),
  inputPlaceholder: text(withDataForm('input-placeholder')),
  disableSounds: flag(['disable-sounds']),
} satisfies Record<string, Attribute<unknown>>;

export type Property = keyof typeof ATTRIBUTES;

/** The usable values. Absent and unusable ones are undefined. */
export type Options = { [P in Property]?: ReturnType<(typeof ATTRIBUTES)[P]['parse']> };

/** A flag's property is a boolean. Any other reads as its attribute does. */
export type Properties = {
  [P in Property]: Options[P] extends boolean | undefined ? boolean : string | null;
};

export const ATTRIBUTE_LIST = Object.entries(ATTRIBUTES) as [Property, Attribute<unknown>][];
