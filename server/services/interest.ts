import { unescape } from 'node:querystring';
import { Path } from '../../src/protocol/paths.ts';
import type { LoggedEvent } from './event-log.ts';
import type { TypingEvent } from './typing-board.ts';

export type DeliveredEvent = LoggedEvent | TypingEvent;

/** Turns a subscription's `interestedResources`, as stored, into a test for events. */
export function interestIn(storedResources: string): (event: DeliveredEvent) => boolean {
  const listed: string[] = JSON.parse(storedResources);
  const resources = new Set(listed.map((resource) => unescape(resource).toLowerCase()));
  return (event) => {
    const aspect = event.kind === 'conversation' ? 'properties' : 'messages';
    return ['ALL', event.address].some((id) =>
      resources.has(`${Path.Conversations}/${id}/${aspect}`.toLowerCase()),
    );
  };
}
