import type { AddressedSignal, EndReason } from '../../src/rules/call.ts';

export interface LegListener {
  /** For the leg's browser. `peer` is `GATEWAY`, or in a room the leg whose media an offer carries. */
  signal(signal: AddressedSignal): void;
  /** The telephone has been picked up. */
  answered(): void;
  /** The leg is over, and not because it was closed. It is called once, and nothing follows it. */
  ended(reason: EndReason): void;
}

/** One browser's place at the gateway. It can be used at once: what comes before it is ready waits, in order. */
export interface GatewayLeg {
  /** From the browser. Whatever it holds, this neither throws nor affects another leg. */
  signal(signal: AddressedSignal): void;
  close(): void;
}

export interface MediaGateway {
  /**
   * The browser offers its microphone, camera and screen to `GATEWAY`, as three send-only sections in that order.
   * For each other leg that publishes, it is offered the same three in a connection of their own.
   */
  joinRoom(callId: string, legId: string, listener: LegListener): GatewayLeg;
  /** The browser offers one audio section to `GATEWAY`, and that starts the call. Tones travel in the media. */
  dial(destination: { number: string } | { sipAddress: string }, listener: LegListener): GatewayLeg;
  /** Ends every leg. */
  close(): Promise<void>;
}
