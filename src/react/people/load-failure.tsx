import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { RequestFailure } from '../../rules/failure.ts';
import { useStyles } from '../common/use-styles.ts';
import kitStyles from '../kit/kit.css';

interface LoadFailureProps {
  title: string;
  of: { failure: RequestFailure | undefined; retry(): void };
}

export function failureDetail(failure: RequestFailure): string {
  return failure.isTransient ? msg('Check your connection, and try again.') : failure.message;
}

/** Says that a list is incomplete, and why. */
export const LoadFailure = observer(({ title, of }: LoadFailureProps): ReactElement | undefined => {
  useStyles(kitStyles);
  return (
    of.failure && (
      <p className="action-failure" part="error" role="alert" dir="auto">
        <span>{`${title}. ${failureDetail(of.failure)}`}</span>
        <button type="button" className="link" onClick={() => of.retry()}>
          {msg('Try again')}
        </button>
      </p>
    )
  );
});
