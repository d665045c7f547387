import type { IOptions } from 'sanitize-html';
import { EMPTY_TAGS, MAX_MARKUP_DEPTH, type MarkupNode } from './markup.ts';

const TYPED_MARKERS = ['raw_pre', 'raw_post'];

const PROTOCOL_TAGS: Record<string, string[]> = {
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

const FORMATTING_TAGS =
  'p div span br hr strong em u del code blockquote ul ol li h1 h2 h3 h4 table thead tbody tr th td img';

export const LINK_SCHEMES = ['http', 'https', 'mailto', 'tel'];

/** For both ends. Never allow `style`: the widget's copy of sanitize-html has no CSS parser to check it. */
export const SANITIZER_OPTIONS: IOptions = {
  allowedTags: [...Object.keys(PROTOCOL_TAGS), ...FORMATTING_TAGS.split(' ')],
  allowedAttributes: { ...PROTOCOL_TAGS, img: ['src', 'alt'] },
  allowedSchemes: LINK_SCHEMES,
  allowProtocolRelative: false,
  parseStyleAttributes: false,
  selfClosing: EMPTY_TAGS,
  nestingLimit: MAX_MARKUP_DEPTH,
  parser: { recognizeSelfClosing: true },
};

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
