import { createElement, Fragment, type ReactElement, type ReactNode } from 'react';
import type { Message } from '../../rules/message.ts';
import type { RichElement, RichNode } from '../../rules/rich-node.ts';
import { useRichText } from '../common/use-rich-text.ts';

function tagAndProps({ tag, href, value, align }: RichElement): [string, object] {
  switch (tag) {
    case 'a':
      return [
        'a',
        {
          href,
          title: href,
          rel: 'noopener noreferrer',
          target: /^http/i.test(href ?? '') ? '_blank' : undefined,
        },
      ];
    case 'mention':
      return ['span', { className: 'mention', part: 'mention' }];
    // A message's headings are not part of the page's outline, and its paragraphs may hold blocks.
    case 'heading':
    case 'p':
      return ['div', { className: tag }];
    case 'li':
      return ['li', { value }];
    case 'th':
    case 'td':
      return [tag, { style: { textAlign: align } }];
    default:
      return [tag, {}];
  }
}

function draw(node: RichNode): ReactNode {
  if (typeof node === 'string') return node;
  const isVoid = node.tag === 'br' || node.tag === 'hr';
  return createElement(...tagAndProps(node), ...(isVoid ? [] : node.children.map(draw)));
}

/** A message's text, built from its tree node by node. No HTML string ever reaches the DOM. */
export function RichText({ body }: { body: Pick<Message, 'type' | 'content'> }): ReactElement {
  return createElement(Fragment, null, ...useRichText(body).map(draw));
}
