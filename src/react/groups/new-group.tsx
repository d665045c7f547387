import type { ReactElement } from 'react';
import type { Session } from '../../stores/session.ts';

export function NewGroup(_props: {
  session: Session;
  onCreated: (conversationId: string) => void;
  onClose: () => void;
}): ReactElement | undefined {
  return undefined;
}
