import type { AddressedSignal } from '../rules/call.ts';

export const CALLS_PATH = '/v1/calls';
export const MAX_SIGNALS_PER_BATCH = 50;

/** The `errorCode`s of a call that cannot be made or joined. */
export const CallRefusal = {
  Full: 200_010,
  InAnotherCall: 200_011,
  AnsweredElsewhere: 200_012,
  Over: 200_013,
  NumberForbidden: 200_014,
  NoGateway: 200_015,
  DialLimit: 200_016,
  NotCallable: 200_017,
} as const;

/** It reaches every tab of its user, and the one that holds the leg acts on it. */
export interface SignalDelivery {
  callId: string;
  legId: string;
  signals: AddressedSignal[];
}
