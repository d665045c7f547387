import type { Clock } from '../../platform/clock.ts';
import type { PushedRequest, PushedResponse } from '../../protocol/socket.ts';

export const Acknowledgement = { Handled: 200, Unhandled: 404, Failed: 500, TimedOut: 504 } as const;
/** What became of a listener's answer. */
export const Answered = { Sent: 0, TimedOut: 1, AlreadyReplied: 2, NoSocket: 4 } as const;

export type Answer = (status: number) => (typeof Answered)[keyof typeof Answered];
export type PathListener = (request: PushedRequest, answer: Answer) => void;

/** Routes the requests that the server pushes, and sees that each is answered exactly once. */
export class PathListeners {
  private readonly listeners = new Map<string, PathListener>();

  constructor(private readonly clock: Clock) {}

  add(path: string, listener: PathListener): void {
    if (!/^\/[^?#]*$/.test(path)) throw new Error(`"${path}" must start with / and hold no ? or #`);
    if (this.listeners.has(path)) throw new Error(`"${path}" already has a listener`);
    this.listeners.set(path, listener);
  }

  /** `path` is the request's URL below the allocation's own. The longest matching prefix gets it. */
  dispatch(
    path: string,
    request: PushedRequest,
    timeoutMs: number,
    send: (response: PushedResponse) => boolean,
  ): void {
    let outcome: ReturnType<Answer> | undefined;
    const answer: Answer = (status) => {
      if (outcome !== undefined) return outcome;
      cancelTimeout();
      const isLate = status === Acknowledgement.TimedOut;
      outcome = isLate ? Answered.TimedOut : Answered.AlreadyReplied;
      const headers: PushedResponse['headers'] = isLate ? { 'Trouter-Responder': 'ClientLib' } : {};
      return send({ id: request.id, status, headers, body: '' }) ? Answered.Sent : Answered.NoSocket;
    };
    const cancelTimeout = this.clock.after(timeoutMs, () => answer(Acknowledgement.TimedOut));

    const [, listener] =
      [...this.listeners]
        .filter(([prefix]) => path.startsWith(prefix))
        .toSorted(([a], [b]) => b.length - a.length)[0] ?? [];
    try {
      if (listener) listener(request, answer);
      else answer(Acknowledgement.Unhandled);
    } catch {
      answer(Acknowledgement.Failed);
    }
  }
}
