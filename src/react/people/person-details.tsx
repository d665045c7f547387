import type { ReactElement } from 'react';
import type { DetailsProps } from '../kit/details-props.ts';

export function PersonDetails(_props: DetailsProps): ReactElement | undefined {
  return undefined;
}
