import type { Message } from './message.ts';

export interface MarkupElement {
  tag: string;
  attributes: Partial<Record<string, string>>;
  children: MarkupNode[];
}
export type MarkupNode = string | MarkupElement;

/** Elements nested deeper than this are dropped and their text kept. */
export const MAX_MARKUP_DEPTH = 32;
export const EMPTY_TAGS = ['br', 'hr', 'img', 'e_m'];
/** The id in a mention of all. */
export const EVERYONE_ID = '*';

const TAG = /<(\/?)([a-z][\w-]*)((?:[\s/][^<>]*)?)>/gi;
const ATTRIBUTE = /\s([\w-]+)=(?:"([^"]*)"|'([^']*)')/g;
const ENTITY = /&(?:(amp|lt|gt|quot|apos|nbsp)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g;
const NAMED_ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00A0' };
const EDIT_PREFIX = 'Edited previous message: ';
const LINE_TAGS = new Set(['br', 'p', 'div', 'li', 'tr', 'quote', 'blockquote', 'h1', 'h2', 'h3', 'h4']);

/** Typed text as `RichText` content. */
export function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function escapeAttribute(value: string): string {
  return escapeMarkup(value).replaceAll('"', '&quot;');
}

/** XML's entities and `&nbsp;`. A library would bring HTML's 14 kB table of names with it. */
function unescapeMarkup(text: string): string {
  return text.replace(ENTITY, (entity, name?: keyof typeof NAMED_ENTITIES, number?: string) => {
    if (name) return NAMED_ENTITIES[name];
    const codePoint = Number(`0${number}`);
    return codePoint > 0 && codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : entity;
  });
}

function parseAttributes(source: string): MarkupElement['attributes'] {
  return Object.fromEntries(
    Array.from(source.matchAll(ATTRIBUTE), ([, name = '', double, single]) => [
      name.toLowerCase(),
      unescapeMarkup(double ?? single ?? ''),
    ]),
  );
}

/** Reads `RichText` leniently, as real clients write it. It judges no tag: that is the allowlist's job. */
export function parseMarkup(content: string): MarkupNode[] {
  const root: MarkupElement = { tag: '', attributes: {}, children: [] };
  const open = [root];
  const append = (node: MarkupNode): void => {
    if (node !== '') open.at(-1)?.children.push(node);
  };
  let position = 0;
  for (const { 0: whole, 1: slash, 2: name = '', 3: rest = '', index } of content.matchAll(TAG)) {
    append(unescapeMarkup(content.slice(position, index)));
    position = index + whole.length;
    const tag = name.toLowerCase();
    if (slash) {
      const depth = open.findLastIndex((element) => element.tag === tag);
      if (depth > 0) open.length = depth;
    } else if (open.length <= MAX_MARKUP_DEPTH) {
      const element = { tag, attributes: parseAttributes(rest), children: [] };
      append(element);
      if (!rest.endsWith('/') && !EMPTY_TAGS.includes(tag)) open.push(element);
    }
  }
  append(unescapeMarkup(content.slice(position)));
  return root.children;
}

/** The text as its writer typed it, with the markers that older clients keep in attributes. */
export function markupText(nodes: readonly MarkupNode[]): string {
  return nodes
    .map((node, index) => {
      if (typeof node === 'string') return node;
      if (node.tag === 'legacyquote') return '';
      const { raw_pre: before = '', raw_post: after = '' } = node.attributes;
      const text = before + markupText(node.children) + after;
      // A quote that had to give up all its room takes no line either.
      const endsLine = node.tag === 'quote' ? text !== '' : LINE_TAGS.has(node.tag);
      return endsLine && index < nodes.length - 1 ? `${text}\n` : text;
    })
    .join('');
}

export function typedText({ type, content }: Pick<Message, 'type' | 'content'>): string {
  return type === 'Text' || !/[<&]/.test(content) ? content : markupText(parseMarkup(content));
}

/** Older clients end an edit with this marker. With nothing else, it is a deletion. */
export function hasEditMarker({ type, content }: Pick<Message, 'type' | 'content'>): boolean {
  return type !== 'Text' && content.includes('<e_m');
}

/** Older clients put a notice before the new text of an edit. */
export function withoutEditPrefix(content: string): string {
  return content.startsWith(EDIT_PREFIX) ? content.slice(EDIT_PREFIX.length) : content;
}
