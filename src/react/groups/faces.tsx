import type { ReactElement } from 'react';
import type { GroupSummary } from '../../rules/group.ts';

export function Faces(_props: { group: GroupSummary }): ReactElement | undefined {
  return undefined;
}
