import { msg } from '@lit/localize';
import { useId, type ReactElement, type ReactNode } from 'react';
import { useStyles } from '../common/use-styles.ts';
import styles from './kit.css';
import { OverView } from './over-view.ts';
import { ActionFailure, type Action } from './use-action.tsx';
import { onEscape, useLayer } from './use-layer.ts';

interface ConfirmProps {
  title: string;
  detail?: string;
  /** The verb on the button that goes ahead. */
  verb: string;
  isDangerous?: boolean;
  /** The action that `onConfirm` runs. The dialog shows its failure, and waits while it is busy. */
  action: Action;
  onConfirm: () => void;
  onClose: () => void;
  /** Fields, if it asks for more than a yes. */
  children?: ReactNode;
}

function ConfirmLayer(props: ConfirmProps): ReactElement {
  const { title, detail, verb, isDangerous, action, onConfirm, onClose, children } = props;
  const detailId = useId();
  return (
    <div
      ref={useLayer()}
      className="sheet-layer centred"
      role="presentation"
      tabIndex={-1}
      onKeyDown={onEscape(onClose)}
    >
      <div className="scrim" role="presentation" onClick={onClose} />
      <form
        className="confirm"
        part="dialog"
        role="alertdialog"
        aria-label={title}
        aria-describedby={detailId}
        onSubmit={(event) => {
          event.preventDefault();
          if (!action.isBusy) onConfirm();
        }}
      >
        <h2 dir="auto">{title}</h2>
        <p id={detailId} dir="auto">
          {detail}
        </p>
        {children}
        <ActionFailure action={action} />
        <div className="buttons">
          <button type="button" className="button" onClick={onClose}>
            {msg('Cancel')}
          </button>
          <button className={isDangerous ? 'button danger' : 'button primary'} aria-disabled={action.isBusy}>
            {verb}
          </button>
        </div>
      </form>
    </div>
  );
}

/** Asks before something that cannot be undone, or for a value. */
export function Confirm(props: ConfirmProps): ReactElement {
  useStyles(styles);
  return (
    <OverView>
      <ConfirmLayer {...props} />
    </OverView>
  );
}
