import { msg } from '@lit/localize';
import { isTextType, type Message } from '../../rules/message.ts';

/** What is shown for a message whose own content cannot be. */
export function standInText({ type, isDeleted }: Pick<Message, 'type' | 'isDeleted'>): string | undefined {
  if (isDeleted) return msg('This message was deleted');
  return isTextType(type) ? undefined : msg('This kind of message can’t be shown here');
}
