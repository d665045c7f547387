import type { GroupSummary } from '../../rules/group.ts';
import type { Session } from '../../stores/session.ts';

/** What each part of a group's panel is given. */
export interface GroupProps {
  session: Session;
  conversationId: string;
  group: GroupSummary;
}
