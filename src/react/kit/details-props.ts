import type { Conversation } from '../../stores/conversation.ts';
import type { Session } from '../../stores/session.ts';

/** What the panel behind a chat's header is given. */
export interface DetailsProps {
  session: Session;
  conversation: Conversation;
  /** Opens another conversation in this chat. A chat that has a target cannot. */
  onChoose: ((conversationId: string) => void) | undefined;
  onClose: () => void;
}
