import { msg } from '@lit/localize';
import { useRef, type KeyboardEvent, type ReactElement } from 'react';
import { MAX_QUERY_LENGTH } from '../../rules/search.ts';
import { Icon } from '../common/icon.tsx';
import { isForInputMethod } from '../common/input-method.ts';
import { useStyles } from '../common/use-styles.ts';
import styles from './rows.css';

export const SEARCH_ICON = 'm20 20-4.4-4.4M17.5 11a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0';

interface SearchFieldProps {
  label: string;
  part: string;
  value: string;
  onChange: (value: string) => void;
  /** Backspace was pressed with nothing left to erase. */
  onErase?: () => void;
}

/** It leads to the `RowList` that shares its parent: the down arrow goes there, and Enter takes the first match. */
export function SearchField({ label, part, value, onChange, onErase }: SearchFieldProps): ReactElement {
  useStyles(styles);
  const input = useRef<HTMLInputElement>(null);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const { key, nativeEvent, currentTarget, repeat } = event;
    if (isForInputMethod(nativeEvent)) return;
    const around = currentTarget.closest('.search-field')?.parentElement;
    const row = around?.querySelector<HTMLElement>('.rows [tabindex="0"]');
    if (key === 'ArrowDown') row?.focus();
    else if (key === 'Enter' && value.trim()) row?.click();
    else if (key === 'Escape' && value) onChange('');
    else if (key === 'Backspace' && !value && !repeat) onErase?.();
    else if (key !== 'Enter') return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className="search-field">
      <Icon path={SEARCH_ICON} />
      <input
        ref={input}
        type="search"
        part={part}
        aria-label={label}
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        enterKeyHint="search"
        maxLength={MAX_QUERY_LENGTH}
        data-autofocus
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={onKeyDown}
      />
      {value && (
        <button
          type="button"
          className="icon-button"
          tabIndex={-1}
          aria-label={msg('Clear')}
          onClick={() => {
            onChange('');
            input.current?.focus();
          }}
        >
          <Icon name="close" />
        </button>
      )}
    </div>
  );
}
