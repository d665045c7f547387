import { isForInputMethod } from '../react/common/input-method.ts';
import { adoptStyles } from './adopt-styles.ts';
import { create } from './dom.ts';
import { takesText, targetOf } from './early-text.ts';
import styles from './early-view.css';
import { fetchView } from './fetch-view.ts';
import { giveHeadStart } from './head-start.ts';
import { keepTypingInside } from './keep-typing-inside.ts';
import type { EarlyComposer } from './lease.ts';
import openStyles from './open-frame.css';
import type { SwcElement } from './swc-element.ts';

/** A word that is left half composed holds the view back for this long at most. */
const COMPOSING_MS = 3000;

type Words = (text: string) => string;

const partyOf = (element: SwcElement): string => `${element.server} ${targetOf(element)}`;

function equip(element: SwcElement, composer: HTMLElement, field: HTMLTextAreaElement): void {
  Object.assign(field, { enterKeyHint: 'send', dir: 'auto' });
  const entered: { text: string; party: string }[] = [];
  let writersToken = element.token?.trim();
  field.addEventListener('input', () => (writersToken ||= element.token?.trim()));
  let composed: Promise<unknown> | undefined;
  field.addEventListener('compositionstart', () => {
    composed = new Promise((resolve) => field.addEventListener('compositionend', resolve, { once: true }));
  });
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || isForInputMethod(event)) return;
    event.preventDefault();
    const text = field.value;
    if (text.trim() === '') return;
    entered.push({ text, party: partyOf(element) });
    field.before(create('p', { dir: 'auto' }, new Text(text)));
    field.value = '';
  });
  keepTypingInside(composer);
  const equipment: Partial<EarlyComposer> = {
    atRest: () => Promise.race([composed, new Promise((resolve) => setTimeout(resolve, COMPOSING_MS))]),
    writersToken: () => writersToken,
    entered: () => entered.map(({ text, party }) => ({ text, isStillMeant: party === partyOf(element) })),
  };
  Object.assign(composer, equipment);
}

/**
 * Completes what an element shows while the code for its view is on its way: it adds a spinner, and makes the
 * loader's bare field work as a composer. It is called at each change of the element. Returns whether the
 * element still wants the focus.
 */
export function furnishEarly(
  element: SwcElement,
  msg: Words,
  isFramed: boolean,
  wantsFocus: boolean,
  onPage: ReadonlySet<SwcElement>,
): boolean {
  const root = element.shadowRoot;
  if (!root || root.querySelector('.view')) return wantsFocus;
  // A launcher that is only pointed at connects to nothing.
  if (!isFramed && !root.querySelector('.closed')) giveHeadStart(element, onPage);
  if (!isFramed) fetchView(element);
  for (const css of [styles, openStyles]) adoptStyles(root, css);
  const composer = root.querySelector<EarlyComposer>('.early');
  const field = composer?.querySelector('textarea');
  if (!composer || !field) return wantsFocus;
  if (!composer.entered) equip(element, composer, field);
  composer.hidden = isFramed || !takesText(element) || !!element.prefill;
  field.ariaLabel = msg('Message');
  field.placeholder = element.inputPlaceholder?.trim() || msg('Write a message…');
  if (wantsFocus) field.focus();
  return wantsFocus && root.activeElement !== field;
}
