import { claimsOf } from '../api/token-claims.ts';
import { focusView } from './furnish.ts';
import type { EarlyComposer, Lease, Tenant } from './lease.ts';

/** Moves what was done in the early field to the view that has just been drawn, before either is painted. */
export function takeOverTyping({ panel, element }: Tenant, lease: Lease): void {
  const early = panel.querySelector<EarlyComposer>('.early');
  const earlyField = early?.querySelector('textarea');
  if (!early || !earlyField) return;
  const hadFocus = (panel.getRootNode() as ShadowRoot).activeElement === earlyField;
  early.remove();
  const field = panel.querySelector<HTMLTextAreaElement>('[part~=composer]');
  if (hadFocus && field && !field.disabled) field.focus({ preventScroll: true });
  else if (hadFocus) focusView(panel);
  // Asking for the client starts a sign-in that was put off, so that the text has an owner.
  const pane = lease.client && lease.pane;
  const writer = early.writersToken?.();
  // A switch of user leaves nothing of the one before.
  if (!pane || (writer && claimsOf(writer).skypeid !== claimsOf(element.token ?? '').skypeid)) return;
  const { value, selectionStart, selectionEnd } = earlyField;
  const unsent = (early.entered?.() ?? []).filter(
    ({ text, isStillMeant }) => !isStillMeant || pane.send(text),
  );
  const draft = [pane.draft, ...unsent.map(({ text }) => text), value].filter(Boolean).join('\n');
  if (draft !== pane.draft) pane.edit(draft);
  const offset = draft.length - value.length;
  field?.setSelectionRange(offset + selectionStart, offset + selectionEnd);
}
