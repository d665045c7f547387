import { useState, type ReactElement } from 'react';
import type { Session } from '../../stores/session.ts';
import { Confirm } from '../kit/confirm.tsx';
import { useAction, type Action } from '../kit/use-action.tsx';

interface TextPromptProps {
  session: Session;
  title: string;
  detail?: string;
  label: string;
  verb: string;
  initial?: string;
  maxLength: number;
  /** Resolves to whether it worked. If not, the dialog stays with what was typed. */
  onSubmit: (text: string, action: Action) => Promise<boolean>;
  onClose: () => void;
}

export function TextPrompt(props: TextPromptProps): ReactElement {
  const { session, label, initial = '', maxLength, onSubmit, ...dialog } = props;
  const action = useAction(session);
  const [text, setText] = useState(initial);
  async function submit(): Promise<void> {
    if (await onSubmit(text.trim(), action)) dialog.onClose();
  }
  return (
    <Confirm {...dialog} action={action} onConfirm={() => void submit()}>
      <input
        className="input"
        aria-label={label}
        placeholder={label}
        dir={text ? 'auto' : undefined}
        autoComplete="off"
        required
        pattern=".*\S.*"
        maxLength={maxLength}
        data-autofocus
        value={text}
        onChange={({ target }) => setText(target.value)}
        onFocus={({ target }) => target.select()}
      />
    </Confirm>
  );
}
