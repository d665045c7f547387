import { BLOCK_TAGS } from './block-tags.ts';
import type { RichNode } from './rich-node.ts';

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
