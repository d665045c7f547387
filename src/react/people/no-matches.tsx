import { msg } from '@lit/localize';
import type { ReactElement } from 'react';
import { Icon } from '../common/icon.tsx';
import { Placeholder } from '../common/placeholder.tsx';
import { SEARCH_ICON } from './search-field.tsx';

export function NoMatches({
  title = msg('Nothing found'),
  detail,
}: {
  title?: string;
  detail: string;
}): ReactElement {
  const picture = (
    <span className="emblem">
      <Icon path={SEARCH_ICON} />
    </span>
  );
  return <Placeholder picture={picture} title={title} detail={detail} />;
}
