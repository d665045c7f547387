/** A request that breaks a rule. The message is shown to whoever made it. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errorCode: number = status,
    readonly retryAfterS?: number,
  ) {
    super(message);
  }
}
