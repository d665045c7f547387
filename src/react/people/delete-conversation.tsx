import { msg, str } from '@lit/localize';
import type { ReactElement } from 'react';
import type { Conversation } from '../../stores/conversation.ts';
import type { Session } from '../../stores/session.ts';
import { Confirm } from '../kit/confirm.tsx';
import { useAction } from '../kit/use-action.tsx';

interface DeleteConversationProps {
  session: Session;
  conversation: Conversation;
  onClose: () => void;
}

export function DeleteConversation({
  session,
  conversation,
  onClose,
}: DeleteConversationProps): ReactElement {
  const action = useAction(session);
  const { id, summary } = conversation;
  const name = summary?.name ?? '';
  async function remove(): Promise<void> {
    const attempt = { title: msg('Couldn’t delete the conversation'), conversationId: id };
    if (await action.run(attempt, ({ conversations }) => conversations.clear(id))) onClose();
  }
  return (
    <Confirm
      title={msg('Delete this conversation?')}
      detail={
        summary?.group && !summary.group.hasLeft
          ? msg(
              str`Your copy of the messages in “${name}” goes for good. This doesn’t leave the group: it comes back with the next message.`,
            )
          : msg(str`Your copy of the messages with “${name}” goes for good. They keep theirs.`)
      }
      verb={msg('Delete')}
      isDangerous
      action={action}
      onConfirm={() => void remove()}
      onClose={onClose}
    />
  );
}
