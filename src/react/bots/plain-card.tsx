import { msg } from '@lit/localize';
import type { ReactElement } from 'react';
import type { CardImage, PlainCard, Receipt, ReceiptLine } from '../../rules/card-kinds.ts';
import { escapeMarkup } from '../../rules/markup.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { RichText } from '../chat/rich-text.tsx';
import { CardButton } from './card-button.tsx';
import type { Deeds } from './use-deeds.ts';

export function Markdown({ pane, text }: { pane: ChatPane; text: string }): ReactElement {
  return <RichText pane={pane} body={{ type: 'RichText', content: escapeMarkup(text) }} />;
}

function Image({ src, alt }: CardImage): ReactElement {
  return <img src={src} alt={alt} referrerPolicy="no-referrer" />;
}

function Lines({ lines, className }: { lines: ReceiptLine[]; className: string }): ReactElement | false {
  return (
    lines.length > 0 && (
      <dl className={className}>
        {lines.map(({ label, detail, image, amount }, index) => (
          <div key={index}>
            <dt>
              {image && <Image {...image} />}
              <span>
                {label}
                {detail && <small>{detail}</small>}
              </span>
            </dt>
            <dd>{amount}</dd>
          </div>
        ))}
      </dl>
    )
  );
}

function ReceiptView({ facts, items, tax, vat, total }: Receipt): ReactElement {
  const given = (...lines: ReceiptLine[]): ReceiptLine[] => lines.filter(({ amount }) => amount);
  return (
    <>
      <Lines className="receipt-facts" lines={facts} />
      <Lines className="receipt-items" lines={items} />
      <Lines
        className="receipt-facts"
        lines={given({ label: msg('Tax'), amount: tax }, { label: msg('VAT'), amount: vat })}
      />
      <Lines className="receipt-total" lines={given({ label: msg('Total'), amount: total })} />
    </>
  );
}

interface PlainCardProps {
  pane: ChatPane;
  card: PlainCard;
  deeds: Deeds;
}

export function PlainCardView({ pane, card, deeds }: PlainCardProps): ReactElement {
  const { kind, title, subtitle, text, images, receipt, tap, buttons } = card;
  const isTappable = tap && tap.deed.kind !== 'unsupported';
  return (
    <div className={`card card-${kind}`} part="card" dir="auto">
      <div className="card-face">
        {isTappable && (
          <button
            type="button"
            className="card-tap"
            aria-label={title || tap.label}
            onClick={() => void (deeds.action.isBusy || deeds.perform(tap.deed))}
          />
        )}
        {images.length > 0 && (
          <div className="card-images">
            {images.map((image, index) => (
              <Image key={index} {...image} />
            ))}
          </div>
        )}
        {(title || subtitle || text || receipt) && (
          <div className="card-words">
            {title && <strong>{title}</strong>}
            {subtitle && <small>{subtitle}</small>}
            {text && (
              <div className="text">
                <Markdown pane={pane} text={text} />
              </div>
            )}
            {receipt && <ReceiptView {...receipt} />}
          </div>
        )}
      </div>
      {buttons.map((button, index) => (
        <CardButton key={index} button={button} deeds={deeds} part="card-button" />
      ))}
    </div>
  );
}
