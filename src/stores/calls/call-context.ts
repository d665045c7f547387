import type { CallService } from '../../api/call-service.ts';
import type { Media } from '../../platform/media.ts';
import type { OpenLinks } from '../../realtime/calls/call-links.ts';
import type { CallProblem } from '../../rules/call-problem.ts';
import type { Session } from '../session.ts';

/** What the stores of calls stand on. */
export interface CallContext {
  session: Session;
  service: CallService;
  media: Media;
  openLinks: OpenLinks;
  /** Tells the page. The views show it from the stores. */
  report(problem: CallProblem, conversationId: string): void;
}
