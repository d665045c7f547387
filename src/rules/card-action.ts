import { parseTarget, type Target } from './target.ts';

/** What pressing a button does. */
export type Deed =
  | { kind: 'say'; text: string }
  | { kind: 'post'; text?: string; value?: unknown; displayText?: string }
  | { kind: 'open'; href: string }
  | { kind: 'call'; target: Target }
  | { kind: 'unsupported' };

export interface Button {
  /** Empty if the bot gave nothing to show. */
  label: string;
  image: string | undefined;
  deed: Deed;
}

/** A card is its bot's own JSON, so any field may be of any type. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return Object(value);
}

export function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function webAddressOf(value: unknown): string | undefined {
  const address = textOf(value);
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address).href : undefined;
}

/** An SVG that is shown as an image runs no script. */
export function imageAddressOf(value: unknown): string | undefined {
  return /^data:image\//i.test(textOf(value)) ? textOf(value) : webAddressOf(value);
}

function callTarget(destination: string): Target | undefined {
  if (/^tel:/i.test(destination)) return parseTarget(destination, 'phone');
  const [, name] = /^skype:([^?]+)/i.exec(destination) ?? [];
  return name ? parseTarget(name) : undefined;
}

function deedOf(action: Record<string, unknown>): Deed | undefined {
  const { value, fallback } = action;
  const words = textOf(value) || textOf(action.title);
  switch (textOf(action.type).toLowerCase()) {
    case 'imback':
      return words ? { kind: 'say', text: words } : undefined;
    case 'postback':
      return typeof value === 'object' && value !== null
        ? { kind: 'post', value }
        : { kind: 'post', text: words };
    case 'messageback':
      return {
        kind: 'post',
        text: textOf(action.text) || undefined,
        displayText: textOf(action.displayText) || undefined,
        value: value ?? undefined,
      };
    case 'call': {
      const target = callTarget(textOf(value));
      return target && { kind: 'call', target };
    }
    // `openUrl` and `signin`, and any other kind that has somewhere to go.
    default: {
      const href = webAddressOf(value) ?? webAddressOf(fieldsOf(fallback).uri);
      return href === undefined ? undefined : { kind: 'open', href };
    }
  }
}

/** Undefined for an action with no title, value or fallback address. */
export function buttonOf(given: unknown): Button | undefined {
  const action = fieldsOf(given);
  const { title, value, displayText, text, fallback, image } = action;
  if (!textOf(title) && !value && !textOf(fieldsOf(fallback).uri)) return undefined;
  return {
    label: textOf(title) || textOf(displayText) || textOf(text) || textOf(value),
    image: imageAddressOf(image),
    deed: deedOf(action) ?? { kind: 'unsupported' },
  };
}

export function buttonsOf(given: unknown): Button[] {
  return listOf(given).flatMap((action) => buttonOf(action) ?? []);
}
