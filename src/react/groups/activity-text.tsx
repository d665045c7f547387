import type { ReactElement } from 'react';
import type { Message } from '../../rules/message.ts';

export function ActivityText(_props: { message: Message; myId: string }): ReactElement | undefined {
  return undefined;
}
