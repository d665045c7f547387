import { msg, str } from '@lit/localize';
import { autorun, compareShallow, computed } from 'mobx';
import { observer } from 'mobx-react-lite';
import {
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import { isThreadId } from '../../rules/ids.ts';
import { countCharacters, MAX_MESSAGE_CHARACTERS } from '../../rules/message-length.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { Icon } from '../common/icon.tsx';
import { isForInputMethod } from '../common/input-method.ts';
import { PickerButton } from '../expressions/picker-button.tsx';
import { language } from '../language.ts';
import { describeProblem } from '../problem-text.ts';
import { Attach } from './attach.tsx';
import { ComposerTools } from './on-demand.ts';

const SHOW_COUNT_FROM = MAX_MESSAGE_CHARACTERS - 200;
/** Counting a huge paste to its end would only slow the typing down. */
const COUNT_UP_TO = MAX_MESSAGE_CHARACTERS * 5;

const GROWS_BY_ITSELF = CSS.supports('field-sizing', 'content');

/** It gives the field its height, with no measuring. WebKit redraws it only if the style changes too. */
function unseenCopy(draft: string): object {
  return { 'data-text': draft, style: { '--_length': draft.length } };
}

/** A key that belongs to an input method reaches none of the field's listeners. */
function leaveToInputMethod(event: KeyboardEvent): void {
  if (isForInputMethod(event.nativeEvent)) event.stopPropagation();
}

function lengthNote(draft: string, isTooLong: boolean): string | undefined {
  const count = draft.length < SHOW_COUNT_FROM ? 0 : countCharacters(draft.trim(), COUNT_UP_TO);
  if (!isTooLong && count < SHOW_COUNT_FROM) return undefined;
  const tally = `${count.toLocaleString(language().tag)}${count === COUNT_UP_TO ? '+' : ''} / ${MAX_MESSAGE_CHARACTERS.toLocaleString(language().tag)}`;
  return isTooLong ? msg(str`This message is too long to send: ${tally}`) : tally;
}

/** All that the composer draws of the draft, apart from the text. Most keys change none of it, and cost no render. */
function outlineOf({ draft, isTooLong }: ChatPane): { hasText: boolean; isBlank: boolean; note?: string } {
  return { hasText: draft !== '', isBlank: draft.trim() === '', note: lengthNote(draft, isTooLong) };
}

/** Text that is there already is not set again, which would move the caret and end a composition. */
function showDraft(field: HTMLTextAreaElement | null, { draft }: ChatPane): void {
  if (field && field.value !== draft) field.value = draft;
}

export const Composer = observer(({ pane }: { pane: ChatPane }): ReactElement => {
  const { isTooLong, sendProblem, conversation } = pane;
  const outline = useMemo(() => computed(() => outlineOf(pane), { equals: compareShallow }), [pane]);
  const { hasText, isBlank, note } = outline.get();
  const isBlocked = sendProblem !== undefined;
  const isInGroup = isThreadId(pane.conversationId ?? '');
  // Any other reason is given by the body, or by the bar above a one-to-one chat's composer.
  const reason =
    (isInGroup && sendProblem?.kind === 'sealed') || sendProblem?.kind === 'chat-forbidden'
      ? describeProblem(sendProblem, '').title
      : undefined;
  const field = useRef<HTMLTextAreaElement>(null);
  const noteId = useId();
  // Disabling the field under someone's hands would send their next keys to the page.
  const [hasFocus, setFocus] = useState(false);
  useLayoutEffect(() => autorun(() => showDraft(field.current, pane)), [pane]);

  function onChange(): void {
    pane.edit(field.current?.value ?? '');
    // The store may have declined the change.
    showDraft(field.current, pane);
  }

  function onKeyDown({ key, shiftKey, nativeEvent }: KeyboardEvent): void {
    if (shiftKey || isBlocked) return;
    if (key === 'ArrowUp' && !pane.draft && !pane.client.session?.isReconnecting)
      import('../messages/composer-tools.tsx').then(
        ({ editLast }) => editLast(pane),
        () => undefined,
      );
    if (key !== 'Enter') return;
    nativeEvent.preventDefault();
    pane.submit();
  }

  function onSend(): void {
    pane.submit();
    field.current?.focus();
  }

  return (
    <div className={isTooLong ? 'composer too-long' : 'composer'}>
      {(conversation?.intent ?? isInGroup) && <ComposerTools pane={pane} fieldRef={field} />}
      <output id={noteId} className="length" aria-live={isTooLong ? 'polite' : 'off'}>
        {(hasText && reason) || note}
      </output>
      <div className="field">
        <div className="grower" {...(!GROWS_BY_ITSELF && unseenCopy(pane.draft))}>
          <textarea
            ref={field}
            part="composer"
            rows={1}
            dir={hasText ? 'auto' : undefined}
            enterKeyHint="send"
            disabled={isBlocked && !hasFocus}
            readOnly={isBlocked}
            aria-disabled={isBlocked}
            onFocus={() => setFocus(true)}
            onBlur={() => setFocus(false)}
            placeholder={reason ?? pane.options.placeholder ?? msg('Write a message…')}
            aria-label={msg('Message')}
            aria-invalid={isTooLong}
            aria-describedby={noteId}
            onChange={onChange}
            onKeyDownCapture={leaveToInputMethod}
            onKeyDown={onKeyDown}
          />
        </div>
        <PickerButton pane={pane} fieldRef={field} />
        <Attach pane={pane} isDisabled={isBlocked} />
        <button
          type="button"
          className="send"
          part="send"
          aria-label={msg('Send')}
          disabled={isBlocked || isTooLong || isBlank}
          // The field keeps the focus, so a phone's keyboard stays up.
          onMouseDown={(event) => event.preventDefault()}
          onClick={onSend}
        >
          <Icon name="send" />
        </button>
      </div>
    </div>
  );
});
