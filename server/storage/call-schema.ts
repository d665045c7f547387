export interface CallRow {
  id: string;
  conversationId: string;
  /** The conversation again, until the call ends. It is unique, so a conversation has one call at a time. */
  ongoingIn: string | null;
  /** A `Call`, as JSON. */
  call: string;
  partyCount: number;
  version: number;
  /** For a call to a telephone: who made it, and for a guest, from which network address. */
  dialledBy: string | null;
  dialledFrom: string | null;
  /** What it counts for against the limits: all that it may last, until it has ended. */
  dialledMs: number;
  createdAt: number;
}

/** Finds the calls that a user has a part in. The rows go when the call ends. */
export interface CallPartyRow {
  userId: string;
  callId: string;
}

/** Signals hold network addresses, so they too go when the call ends. */
export interface CallSignalRow {
  id: string;
  callId: string;
  /** A `SignalDelivery`, as JSON. */
  delivery: string;
}

export interface CallSchema {
  calls: CallRow;
  callParties: CallPartyRow;
  callSignals: CallSignalRow;
}
