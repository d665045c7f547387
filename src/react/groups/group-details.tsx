import type { ReactElement } from 'react';
import type { DetailsProps } from '../kit/details-props.ts';

export function GroupDetails(_props: DetailsProps): ReactElement | undefined {
  return undefined;
}
