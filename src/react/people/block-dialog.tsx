import { msg, str } from '@lit/localize';
import { useId, useState, type ReactElement } from 'react';
import type { Face } from '../../rules/group.ts';
import type { Session } from '../../stores/session.ts';
import { useStyles } from '../common/use-styles.ts';
import { Confirm } from '../kit/confirm.tsx';
import { useAction } from '../kit/use-action.tsx';
import styles from './details.css';

interface BlockDialogProps {
  session: Session;
  person: Face;
  /** Also asks for a reason, which goes to the operator. */
  isReport?: boolean;
  onClose: () => void;
}

export function BlockDialog({
  session,
  person: { id, name },
  isReport,
  onClose,
}: BlockDialogProps): ReactElement {
  useStyles(styles);
  const action = useAction(session);
  const group = useId();
  const [reason, setReason] = useState('spam');
  const reasons = {
    spam: msg('Spam'),
    harassment: msg('Harassment or threats'),
    impersonation: msg('Pretending to be someone else'),
    other: msg('Something else'),
  };
  async function block(): Promise<void> {
    const attempt = { title: msg(str`Couldn’t block ${name}`), conversationId: id };
    if (await action.run(attempt, ({ contacts }) => contacts.block(id, isReport ? reason : undefined)))
      onClose();
  }
  return (
    <Confirm
      title={isReport ? msg(str`Block and report ${name}?`) : msg(str`Block ${name}?`)}
      detail={msg(
        'They won’t be able to message you or see whether you’re online. You can unblock them at any time.',
      )}
      verb={isReport ? msg('Block and report') : msg('Block')}
      isDangerous
      action={action}
      onConfirm={() => void block()}
      onClose={onClose}
    >
      {isReport && (
        <fieldset className="report-reasons">
          <legend>{msg('Reason, for those who run this service')}</legend>
          {Object.entries(reasons).map(([value, label]) => (
            <label key={value}>
              <input type="radio" name={group} checked={value === reason} onChange={() => setReason(value)} />
              {label}
            </label>
          ))}
        </fieldset>
      )}
    </Confirm>
  );
}
