/** The sender of an invitation waits in `AcceptPendingSender`, and its recipient in `AcceptPendingRecipient`. */
export type ConversationStatus = 'Accepted' | 'AcceptPendingSender' | 'AcceptPendingRecipient';

/** Someone who has not been accepted may send this many messages. */
export const QUARANTINE_SENDS = 10;

/** How one person stands with the other party of a conversation. */
export interface Standing {
  status: ConversationStatus;
  unacceptedSends: number;
  /** This person has blocked the other. Nobody is told that they are blocked until they write. */
  isBlocked: boolean;
}

/** Why nothing may be sent, edited or deleted, if so. */
export function chatBar({
  status,
  unacceptedSends,
  isBlocked,
}: Standing): 'blocked' | 'quarantined' | undefined {
  if (isBlocked) return 'blocked';
  return status === 'AcceptPendingSender' && unacceptedSends >= QUARANTINE_SENDS ? 'quarantined' : undefined;
}
