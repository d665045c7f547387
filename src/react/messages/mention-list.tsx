import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useEffect, useId, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { Face } from '../../rules/group.ts';
import { isGuestId, withoutPrefix } from '../../rules/ids.ts';
import { EVERYONE_ID } from '../../rules/markup.ts';
import { mentionText, suggestMentions, unfinishedMention } from '../../rules/mentions.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { mentionable } from '../../stores/mention-lookup.ts';
import { Avatar } from '../common/avatar.tsx';
import { Icon } from '../common/icon.tsx';
import { useFieldKeys, type FieldRef } from './use-field-keys.ts';

/** Where the caret is, while the field has the focus. */
function useCaret(fieldRef: FieldRef): number | undefined {
  const [caret, setCaret] = useState<number>();
  useEffect(() => {
    const field = fieldRef.current;
    if (!field) return undefined;
    const look = (): void => setCaret(field.matches(':focus') ? field.selectionEnd : undefined);
    const listening = new AbortController();
    // This listens above React, so that the new caret is not drawn with the old draft.
    field.closest('.view')?.addEventListener('input', () => flushSync(look), listening);
    for (const type of ['keyup', 'click', 'focus', 'blur']) field.addEventListener(type, look, listening);
    look();
    return () => listening.abort();
  }, [fieldRef]);
  return caret;
}

function hint({ id }: Face): string {
  if (id === EVERYONE_ID) return msg('Everyone in this group');
  return isGuestId(id) ? msg('Guest') : withoutPrefix(id);
}

/** Offers the group's members after an `@`. The focus stays in the field, which is a combobox meanwhile. */
export const MentionList = observer(
  ({ pane, fieldRef }: { pane: ChatPane; fieldRef: FieldRef }): ReactElement | undefined => {
    const { draft, client } = pane;
    const listId = useId();
    const caret = useCaret(fieldRef);
    const [choice, setChoice] = useState({ query: '', index: 0 });
    const [dismissedAt, setDismissedAt] = useState<number>();
    const typing = caret === undefined ? undefined : unfinishedMention(draft, caret);
    if (dismissedAt !== undefined && typing?.start !== dismissedAt) setDismissedAt(undefined);

    const people = draft.includes('@')
      ? mentionable(client.session, pane.conversationId ?? '', msg('all'))
      : [];
    const others = people.filter(({ id }) => id !== client.session?.user.id);
    // Until the members have come, Enter would choose everyone.
    const isOffered = typing && dismissedAt === undefined && people.length > 1;
    const offers = isOffered ? suggestMentions(typing.query, others) : [];
    const index = choice.query === typing?.query ? Math.min(choice.index, offers.length - 1) : 0;
    const activeId = offers.length > 0 ? `${listId}${index}` : undefined;

    function pick(person: Face | undefined): void {
      if (!person || !typing) return;
      const before = `${draft.slice(0, typing.start)}${mentionText(person, people)} `;
      pane.edit(before + draft.slice(caret).replace(/^ /, ''));
      fieldRef.current?.setSelectionRange(before.length, before.length);
      setChoice({ query: '', index: 0 });
    }

    useFieldKeys(fieldRef, 'before', (key) => {
      if (!typing || offers.length === 0) return false;
      const step = key === 'ArrowDown' ? 1 : offers.length - 1;
      if (key === 'ArrowDown' || key === 'ArrowUp')
        setChoice({ query: typing.query, index: (index + step) % offers.length });
      else if (key === 'Enter' || key === 'Tab') pick(offers[index]);
      else if (key === 'Escape') setDismissedAt(typing.start);
      else return false;
      return true;
    });

    useEffect(() => {
      const field = fieldRef.current;
      if (!field || !activeId) return undefined;
      const attributes = Object.entries({
        role: 'combobox',
        'aria-expanded': 'true',
        'aria-autocomplete': 'list',
        'aria-controls': listId,
        'aria-activedescendant': activeId,
      });
      for (const [name, value] of attributes) field.setAttribute(name, value);
      return () => attributes.forEach(([name]) => field.removeAttribute(name));
    }, [fieldRef, listId, activeId]);

    if (offers.length === 0) return undefined;
    return (
      <div className="mention-anchor">
        {/* oxlint-disable jsx-a11y/prefer-tag-over-role -- A select would take the focus from the text. */}
        <div id={listId} className="mention-list" part="mentions" role="listbox" aria-label={msg('Mention')}>
          {offers.map((person, at) => (
            <button
              key={person.id}
              id={`${listId}${at}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={at === index}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => pick(person)}
            >
              {person.id === EVERYONE_ID ? (
                <span className="emblem">
                  <Icon name="people" />
                </span>
              ) : (
                <Avatar id={person.id} name={person.name} />
              )}
              <bdi className="one-line">{person.name}</bdi>
              <small className="one-line">{hint(person)}</small>
            </button>
          ))}
        </div>
      </div>
    );
  },
);
