/** The refusals that change what a view shows, by their `errorCode`. */
export const Refused = { ConversationNotFound: 730, Quarantine: 804, JoiningDisabled: 10_506 } as const;

/** A request that did not succeed. Status 0 means that no answer came. */
export class RequestFailure extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errorCode?: number,
  ) {
    super(message);
  }

  /** The server was out of reach or busy, so the same request may work later. */
  get isTransient(): boolean {
    const isFromProxy = this.status >= 500 && this.errorCode === undefined;
    return isFromProxy || [0, 408, 429, 502, 503, 504].includes(this.status);
  }
}

export function asFailure(error: unknown): RequestFailure {
  return error instanceof RequestFailure ? error : new RequestFailure(0, String(error));
}
