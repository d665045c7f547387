import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { RequestFailure } from '../../rules/failure.ts';
import { useStyles } from '../common/use-styles.ts';
import { causeText } from '../kit/cause-text.ts';
import kitStyles from '../kit/kit.css';

interface LoadFailureProps {
  title: string;
  of: { failure: RequestFailure | undefined; retry(): void };
}

/** Says that a list is incomplete, and why. */
export const LoadFailure = observer(({ title, of }: LoadFailureProps): ReactElement | undefined => {
  useStyles(kitStyles);
  return (
    of.failure && (
      <p className="action-failure" part="error" role="alert" dir="auto">
        <span>{`${title}. ${causeText(of.failure)}`}</span>
        <button type="button" className="link" onClick={() => of.retry()}>
          {msg('Try again')}
        </button>
      </p>
    )
  );
});
