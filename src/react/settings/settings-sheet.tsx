import type { ReactElement } from 'react';
import type { Session } from '../../stores/session.ts';

export function SettingsSheet(_props: { session: Session; onClose: () => void }): ReactElement | undefined {
  return undefined;
}
