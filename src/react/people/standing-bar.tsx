import type { ReactElement } from 'react';
import type { Conversation } from '../../stores/conversation.ts';
import type { Session } from '../../stores/session.ts';

export function StandingBar(_props: {
  session: Session;
  conversation: Conversation;
}): ReactElement | undefined {
  return undefined;
}
