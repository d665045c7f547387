import type { ReactElement } from 'react';
import type { Session } from '../../stores/session.ts';

export function JoinGate(_props: { session: Session; code: string }): ReactElement | undefined {
  return undefined;
}
