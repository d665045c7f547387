import type { MarkupNode } from './markup.ts';

const TYPED_MARKERS = ['raw_pre', 'raw_post'];

export const PROTOCOL_TAGS: Record<string, string[]> = {
  b: TYPED_MARKERS,
  i: TYPED_MARKERS,
  s: TYPED_MARKERS,
  pre: TYPED_MARKERS,
  a: ['href'],
  font: ['color'],
  at: ['id'],
  ss: ['type'],
  quote: ['author', 'authorname', 'conversation', 'timestamp', 'messageid', 'cuid'],
  legacyquote: [],
  e_m: ['a', 'ts', 'ts_ms', 't'],
};

export const LINK_SCHEMES = ['http', 'https', 'mailto', 'tel'];

export function hasOnlyProtocolTags(nodes: readonly MarkupNode[]): boolean {
  return nodes.every(
    (node) =>
      typeof node === 'string' ||
      (Object.hasOwn(PROTOCOL_TAGS, node.tag) && hasOnlyProtocolTags(node.children)),
  );
}

export function isSafeLink(address: string): boolean {
  return LINK_SCHEMES.some((scheme) => address.toLowerCase().startsWith(`${scheme}:`));
}
