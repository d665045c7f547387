import { buttonOf, buttonsOf, fieldsOf, imageAddressOf, listOf, textOf, type Button } from './card-action.ts';
import type { CardAttachment } from './card.ts';

/** Of any one list in a card. The rest are left out. */
export const MAX_CARD_ITEMS = 100;

export interface CardImage {
  src: string;
  alt: string;
}

export interface ReceiptLine {
  label: string;
  detail?: string;
  image?: CardImage;
  amount: string;
}

export interface Receipt {
  facts: ReceiptLine[];
  items: ReceiptLine[];
  tax: string;
  vat: string;
  total: string;
}

/** Every kind of card but an adaptive one, in one shape. */
export interface PlainCard {
  kind: 'hero' | 'thumbnail' | 'signin' | 'receipt' | 'multiline';
  title: string;
  subtitle: string;
  /** Markdown. */
  text: string;
  images: CardImage[];
  receipt: Receipt | undefined;
  tap: Button | undefined;
  buttons: Button[];
}

export type Card = PlainCard | { kind: 'adaptive'; content: unknown };

const KINDS = new Map<string, Card['kind']>([
  ['hero', 'hero'],
  ['thumbnail', 'thumbnail'],
  ['signin', 'signin'],
  ['oauth', 'signin'],
  ['receipt', 'receipt'],
  ['multiline', 'multiline'],
  ['flex', 'multiline'],
  ['adaptive', 'adaptive'],
]);

function itemsOf(value: unknown): Record<string, unknown>[] {
  return listOf(value).slice(0, MAX_CARD_ITEMS).map(fieldsOf);
}

function imageOf(given: unknown): CardImage | undefined {
  const { url, alt } = fieldsOf(given);
  const src = imageAddressOf(url);
  return src === undefined ? undefined : { src, alt: textOf(alt) };
}

function receiptOf({ facts, items, tax, vat, total }: Record<string, unknown>): Receipt {
  return {
    facts: itemsOf(facts).map(({ key, value }) => ({ label: textOf(key), amount: textOf(value) })),
    items: itemsOf(items).map(({ title, subtitle, text, image, quantity, price }) => ({
      label: textOf(quantity) ? `${textOf(quantity)} × ${textOf(title)}` : textOf(title),
      detail: [subtitle, text].map(textOf).filter(Boolean).join(' · '),
      image: imageOf(image),
      amount: textOf(price),
    })),
    tax: textOf(tax),
    vat: textOf(vat),
    total: textOf(total),
  };
}

/** Undefined for a kind that is not known, and for a card with nothing to show. */
export function cardOf(attachment: CardAttachment): Card | undefined {
  const { contentType, content } = fieldsOf(attachment);
  const kind = KINDS.get(textOf(contentType).split('.').at(-1) ?? '');
  if (!kind || kind === 'adaptive') return kind && { kind, content };
  const fields = fieldsOf(content);
  const card: PlainCard = {
    kind,
    title: textOf(fields.title),
    subtitle: textOf(fields.subtitle),
    text: textOf(fields.text),
    images: itemsOf(fields.images).flatMap((image) => imageOf(image) ?? []),
    receipt: kind === 'receipt' ? receiptOf(fields) : undefined,
    tap: buttonOf(fields.tap),
    buttons: buttonsOf(itemsOf(fields.buttons)),
  };
  const { title, subtitle, text, images, buttons, receipt } = card;
  const isEmpty =
    !(title + subtitle + text) && !images[0] && !buttons[0] && !receipt?.items[0] && !receipt?.total;
  return isEmpty ? undefined : card;
}
