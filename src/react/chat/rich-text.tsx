import { createElement, Fragment, type ReactElement, type ReactNode } from 'react';
import { EVERYONE_ID } from '../../rules/markup.ts';
import type { RichElement, RichNode } from '../../rules/rich-node.ts';
import type { ShownBody } from '../../rules/rich-text.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { useRichText } from '../common/use-rich-text.ts';
import { QuoteView } from './on-demand.ts';

function tagAndProps({ tag, href, value, align, attributes }: RichElement, pane: ChatPane): [string, object] {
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
    case 'mention': {
      const isMe = [EVERYONE_ID, pane.client.session?.user.id].includes(attributes?.id?.toLowerCase() ?? '');
      const name = isMe ? 'mention mention-me' : 'mention';
      return ['span', { className: name, part: name }];
    }
    // A message's headings are not part of the page's outline, and its paragraphs may hold blocks.
    case 'heading':
    case 'emote':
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

function draw(node: RichNode, pane: ChatPane): ReactNode {
  if (typeof node === 'string') return node;
  if (node.tag === 'quote') return <QuoteView pane={pane} quote={node} />;
  const isVoid = node.tag === 'br' || node.tag === 'hr';
  return createElement(
    ...tagAndProps(node, pane),
    ...(isVoid ? [] : node.children.map((child) => draw(child, pane))),
  );
}

/** A message's text, built from its tree node by node. No HTML string ever reaches the DOM. */
export function RichText({ pane, body }: { pane: ChatPane; body: ShownBody }): ReactElement {
  return createElement(Fragment, null, ...useRichText(body).map((node) => draw(node, pane)));
}
