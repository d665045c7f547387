/** The consumption horizon, `A;B;C`: B is when it was set, and A and C name the last message read. */
export const EMPTY_HORIZON = '0;0;0';
export const HORIZON_PATTERN = /^[\w-]{1,64};[\w-]{0,64};[\w-]{0,64};?$/;

export function formatHorizon(messageId: number, now: number): string {
  return `${messageId};${now};${messageId}`;
}

/** Clients put a server id or a client id in either place, so both are tried before A is read as a time. */
export function parseHorizon(horizon: string): { messageIds: string[]; time: number } {
  const [first = '', , last = ''] = horizon.split(';');
  return { messageIds: [last, first], time: Number.isSafeInteger(Number(first)) ? Number(first) : 0 };
}
