import type { AddressedSignal } from '../rules/call.ts';

export { CallRefusal } from '../rules/call-problem.ts';

export const CALLS_PATH = '/v1/calls';
export const MAX_SIGNALS_PER_BATCH = 50;

/** It reaches every tab of its user, and the one that holds the leg acts on it. */
export interface SignalDelivery {
  callId: string;
  legId: string;
  signals: AddressedSignal[];
}
