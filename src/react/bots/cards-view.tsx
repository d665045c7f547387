import { msg } from '@lit/localize';
import { useMemo, type ReactElement } from 'react';
import { fieldsOf, textOf } from '../../rules/card-action.ts';
import { cardOf } from '../../rules/card-kinds.ts';
import { parseCard } from '../../rules/card.ts';
import type { Message } from '../../rules/message.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import type { Session } from '../../stores/session.ts';
import { useStyles } from '../common/use-styles.ts';
import { ActionFailure } from '../kit/use-action.tsx';
import { AdaptiveCardView } from './adaptive-card-view.tsx';
import styles from './cards.css';
import { Carousel } from './carousel.tsx';
import { Markdown, PlainCardView } from './plain-card.tsx';
import { useDeeds } from './use-deeds.ts';

interface CardsProps {
  pane: ChatPane;
  message: Message;
}

function Words({ pane, text }: { pane: ChatPane; text: string }): ReactElement {
  return (
    <div className={text ? 'bubble text' : 'bubble stand-in'} part="message-text" dir="auto">
      {text ? <Markdown pane={pane} text={text} /> : msg('This card can’t be shown here')}
    </div>
  );
}

function Cards({ pane, message, session }: CardsProps & { session: Session }): ReactElement {
  useStyles(styles);
  const deeds = useDeeds(pane, session, message.senderId);
  const { fallback, payload } = useMemo(() => parseCard(message.content), [message.content]);
  if (!payload) return <Words pane={pane} text={fallback} />;
  const intro = textOf(payload.text);
  const cards = payload.attachments.map((attachment, index) => {
    const card = cardOf(attachment);
    const { fallbackText } = fieldsOf(fieldsOf(attachment).content);
    // The message's own fallback starts with its text, which is shown already.
    const shared = payload.attachments.length === 1 ? fallback.slice(intro.length).trim() : '';
    const standIn = <Words key={index} pane={pane} text={textOf(fallbackText) || shared} />;
    if (!card) return standIn;
    if (card.kind !== 'adaptive') return <PlainCardView key={index} pane={pane} card={card} deeds={deeds} />;
    const id = `${pane.conversationId} ${message.id} ${index}`;
    return (
      <AdaptiveCardView
        key={index}
        id={id}
        pane={pane}
        session={session}
        content={card.content}
        deeds={deeds}
        standIn={standIn}
      />
    );
  });
  return (
    <div className="cards" aria-busy={deeds.action.isBusy}>
      {intro && <Words pane={pane} text={intro} />}
      {payload.attachmentLayout === 'carousel' && cards.length > 1 ? <Carousel>{cards}</Carousel> : cards}
      <ActionFailure action={deeds.action} />
    </div>
  );
}

export function CardsView(props: CardsProps): ReactElement | undefined {
  const { session } = props.pane.client;
  return session && <Cards {...props} session={session} />;
}
