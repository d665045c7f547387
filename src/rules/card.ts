import { escapeMarkup, markupText, parseMarkup, type MarkupElement } from './markup.ts';

/** Of a message's cards, as JSON. Past it, only the fallback text is kept. */
export const MAX_CARD_BYTES = 128 * 1024;
export const MAX_CARDS = 10;
export const MAX_FALLBACK_LENGTH = 2000;

export interface CardAttachment {
  contentType: string;
  /** As its bot wrote it. Nothing about its shape has been checked. */
  content: unknown;
}

export interface CardPayload {
  type: 'message/card';
  attachmentLayout: 'list' | 'carousel';
  /** Markdown that stands above the cards. */
  text?: string;
  attachments: CardAttachment[];
}

export interface CardMessage {
  /** Plain text, for previews, and for when the cards cannot be shown. */
  fallback: string;
  /** Undefined if the cards were too large, or cannot be read. */
  payload: CardPayload | undefined;
}

export function formatCard({ fallback, payload }: CardMessage): string {
  const bytes = payload && new TextEncoder().encode(JSON.stringify(payload));
  const base64 =
    bytes &&
    bytes.length <= MAX_CARD_BYTES &&
    btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const text = escapeMarkup(Array.from(fallback).slice(0, MAX_FALLBACK_LENGTH).join(''));
  return `<URIObject type="SWIFT.1"><Title>${text}</Title>${base64 ? `<Swift b64="${base64}"/>` : ''}</URIObject>`;
}

function decode(base64: string): CardPayload | undefined {
  try {
    const payload = JSON.parse(
      new TextDecoder().decode(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))),
    );
    return Array.isArray(payload.attachments) ? payload : undefined;
  } catch {
    return undefined;
  }
}

export function parseCard(content: string): CardMessage {
  const nodes = parseMarkup(content).flatMap((node) => (typeof node === 'string' ? node : node.children));
  const swift = nodes.find((node): node is MarkupElement => typeof node !== 'string' && node.tag === 'swift');
  return { fallback: markupText(nodes).trim(), payload: decode(swift?.attributes.b64 ?? '') };
}
