import type { PushedRequest } from '../../src/protocol/socket.ts';

export const MAX_UNANSWERED_PUSHES = 50;
export const MAX_UNANSWERED_CHARACTERS = 256 * 1024;
/** An event that a client always fails on must not hold up the rest. */
export const MAX_PUSH_ATTEMPTS = 3;

interface Unanswered {
  request: PushedRequest;
  /** The cursor from which a read gives this event again. Undefined for one that is not logged. */
  resumeFrom: number | undefined;
  sentAt: number;
  attempts: number;
}

/** The pushes that a client has not answered, oldest first. */
export class PushWindow {
  private readonly pushes = new Map<number, Unanswered>();
  private characters = 0;

  /** How many more pushes fit. */
  get room(): number {
    return this.characters < MAX_UNANSWERED_CHARACTERS ? MAX_UNANSWERED_PUSHES - this.pushes.size : 0;
  }

  /** Undefined when every push has been answered. */
  get oldestSentAt(): number | undefined {
    return this.pushes.values().next().value?.sentAt;
  }

  get resumeFrom(): number | undefined {
    return [...this.pushes.values()].find((push) => push.resumeFrom !== undefined)?.resumeFrom;
  }

  add(request: PushedRequest, resumeFrom: number | undefined, sentAt: number): void {
    this.pushes.set(request.id, { request, resumeFrom, sentAt, attempts: 1 });
    this.characters += request.body.length;
  }

  /** Returns the request if it is to be sent again. */
  answer(id: number, status: number): PushedRequest | undefined {
    const push = this.pushes.get(id);
    if (!push) return undefined;
    if (status >= 500 && push.attempts++ < MAX_PUSH_ATTEMPTS) return push.request;
    this.pushes.delete(id);
    this.characters -= push.request.body.length;
    return undefined;
  }
}
