import { msg } from '@lit/localize';
import type { ReactElement } from 'react';
import { MAX_TOPIC_LENGTH } from '../../rules/group.ts';

export function TopicField(props: { value: string; onChange: (value: string) => void }): ReactElement {
  return (
    <input
      className="input"
      dir={props.value ? 'auto' : undefined}
      aria-label={msg('Group name')}
      placeholder={msg('Group name (optional)')}
      maxLength={MAX_TOPIC_LENGTH}
      autoComplete="off"
      data-autofocus
      value={props.value}
      onChange={({ target }) => props.onChange(target.value)}
    />
  );
}
