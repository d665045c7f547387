import type { MarkupElement } from './markup.ts';

export const BLOCK_TAGS = [
  'p',
  'heading',
  'blockquote',
  'quote',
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
  | 'emote'
  | 'mention'
  | 'strong'
  | 'u';

export interface RichElement {
  tag: RichTag;
  children: RichNode[];
  href?: string;
  /** Whom a mention names, or where a quote is from. */
  attributes?: MarkupElement['attributes'];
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

/** The text alone, on one line. What it quotes is left out, unless that is all. */
export function flattenToLine(nodes: RichNode[]): string {
  const own = nodes.filter((node) => typeof node === 'string' || node.tag !== 'quote');
  return (own.length > 0 ? own : nodes).map(words).join('').replace(/\s+/g, ' ').trim();
}
