import type { RichNode } from './rich-node.ts';

const MAX_PICTURES = 4;

function addresses(nodes: readonly RichNode[]): string[] {
  return nodes.flatMap((node) => (typeof node === 'string' ? [] : (node.href ?? addresses(node.children))));
}

/** The first few links in a message that lead to an image. */
export function pictureAddresses(nodes: readonly RichNode[]): URL[] {
  return [...new Set(addresses(nodes))]
    .flatMap((address) => (URL.canParse(address) ? new URL(address) : []))
    .filter(({ protocol, pathname }) => protocol.startsWith('http') && /\.(?:png|jpe?g|gif)$/i.test(pathname))
    .slice(0, MAX_PICTURES);
}
