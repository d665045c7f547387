import { msg } from '@lit/localize';
import type { ReactElement } from 'react';
import { quotedId } from '../../rules/quote.ts';
import type { RichElement } from '../../rules/rich-node.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { useStyles } from '../common/use-styles.ts';
import styles from './quote.css';

export function QuoteView({ pane, quote }: { pane: ChatPane; quote: RichElement }): ReactElement {
  useStyles(styles);
  const { attributes = {}, children } = quote;
  const messageId = quotedId(attributes);
  const content = (
    <>
      <bdi className="quote-author one-line">{attributes.authorname ?? attributes.author}</bdi>
      <bdi>{children.filter((child) => typeof child === 'string')}</bdi>
    </>
  );
  return messageId === undefined ? (
    <span className="quote" part="quote">
      {content}
    </span>
  ) : (
    <button
      type="button"
      className="quote"
      part="quote"
      tabIndex={-1}
      title={msg('Go to the quoted message')}
      onClick={() => pane.reading.seek({ messageId })}
    >
      {content}
    </button>
  );
}
