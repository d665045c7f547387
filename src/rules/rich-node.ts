export const BLOCK_TAGS = [
  'p',
  'heading',
  'blockquote',
  'pre',
  'hr',
  'ul',
  'ol',
  'li',
  'table',
  'thead',
  'tbody',
  'tr',
  'th',
  'td',
] as const;

/** All that a message can put on the page. */
export type RichTag =
  | (typeof BLOCK_TAGS)[number]
  | 'a'
  | 'br'
  | 'code'
  | 'del'
  | 'em'
  | 'mention'
  | 'strong'
  | 'u';

export interface RichElement {
  tag: RichTag;
  children: RichNode[];
  href?: string;
  /** A list item's number. */
  value?: number;
  align?: 'left' | 'center' | 'right';
}

export type RichNode = string | RichElement;

export function element(tag: RichTag, children: RichNode[] = []): RichElement {
  return { tag, children };
}

function words(node: RichNode): string {
  if (typeof node === 'string') return node;
  const text = node.children.map(words).join('');
  const standsApart = node.tag === 'br' || BLOCK_TAGS.some((tag) => tag === node.tag);
  return standsApart ? ` ${text} ` : text;
}

/** The text alone, on one line. */
export function flattenToLine(nodes: RichNode[]): string {
  return nodes.map(words).join('').replace(/\s+/g, ' ').trim();
}
