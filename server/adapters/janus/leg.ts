import { GATEWAY, type AddressedSignal, type CallSignal, type EndReason } from '../../../src/rules/call.ts';
import type { GatewayLeg, LegListener } from '../media-gateway.ts';
import { Candidates } from './candidates.ts';
import { Handle } from './handle.ts';
import { Pacer } from './pacer.ts';
import type { JanusMessage, JanusSession } from './session.ts';
import { readSdp, readSignal, signalIn } from './signals.ts';

export interface LegContext {
  session: JanusSession;
  listener: LegListener;
  warn(details: object, message: string): void;
  /** The leg is over. `tidied` resolves when Janus has let go of it. */
  onOver(leg: Leg, tidied: Promise<void>): void;
}

/** What every leg has: the connection that its browser offers to `GATEWAY`, and one ending. */
export abstract class Leg implements GatewayLeg {
  protected readonly handle: Handle;
  protected isOver = false;
  readonly #offers = new Pacer((error) => this.fail(error));
  readonly #candidates = new Candidates((candidate) => this.handle.trickle(candidate));
  #lastOffer?: string;

  constructor(
    protected readonly context: LegContext,
    plugin: 'videoroom' | 'sip',
    private readonly kinds: readonly string[],
  ) {
    this.handle = new Handle(context.session, plugin, (message) => {
      const signal = signalIn(message);
      // The browser has moved on from the offer that this answers.
      const isStale = signal?.type === 'answer' && this.#offers.hasWaiting;
      if (signal && !isStale) this.tell(GATEWAY, signal);
      this.onEvent(message);
    });
  }

  /** Calls `taken` once Janus has the offer, and resolves when it could take another. */
  protected abstract submit(sdp: string, taken: () => void): Promise<void>;
  protected abstract onEvent(message: JanusMessage): void;
  protected abstract tidy(): Promise<void>;
  protected signalOther(_signal: AddressedSignal): void {}

  signal(input: AddressedSignal): void {
    const addressed = readSignal(input);
    if (!addressed || this.isOver) return;
    const { peer, signal } = addressed;
    if (peer !== GATEWAY) this.signalOther(addressed);
    else if (signal.type === 'candidate') this.#candidates.add(signal.candidate);
    else if (signal.type === 'offer') this.#offer(signal.sdp);
  }

  close(): void {
    if (this.isOver) return;
    this.isOver = true;
    this.context.onOver(this, this.tidy());
  }

  end(reason: EndReason): void {
    if (this.isOver) return;
    this.close();
    this.context.listener.ended(reason);
  }

  fail(error: Error): void {
    if (this.isOver) return;
    this.context.warn({ reason: error.message }, 'A call failed at Janus');
    this.end('gateway-failed');
  }

  tell(peer: string, signal: CallSignal): void {
    if (!this.isOver) this.context.listener.signal({ peer, signal });
  }

  #offer(text: string): void {
    const sdp = readSdp(text, this.kinds);
    if (sdp && sdp === this.#lastOffer) return;
    if (this.#lastOffer) this.#candidates.restart();
    this.#lastOffer = sdp;
    this.#offers.run(async () => {
      if (!sdp) throw new Error(`The browser’s offer is not SDP for ${this.kinds.join(', ')}`);
      if (this.isOver) return;
      await this.submit(sdp, () => {
        if (!this.#offers.hasWaiting) this.#candidates.release();
      });
    });
  }
}

/** A browser that closes its connection says so, often before its request to leave has arrived. */
export const isClosedByBrowser = ({ reason }: JanusMessage): boolean => reason === 'DTLS alert';
