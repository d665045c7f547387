import type { CallSignal } from '../../../src/rules/call.ts';
import { Candidates } from './candidates.ts';
import { Handle } from './handle.ts';
import { Pacer } from './pacer.ts';
import type { JanusMessage, JanusSession } from './session.ts';
import { readSdp, sectionsOf, signalIn } from './signals.ts';

export interface FeedListener {
  signal(signal: CallSignal): void;
  failed(error: Error): void;
}

/**
 * The connection on which one browser receives one other party. Janus makes its offers.
 * The fault in a failure may be the other party's, so it ends no leg, and the browser's next restart starts afresh.
 */
export class Feed {
  readonly #restarts = new Pacer((error) => this.#fail(error));
  readonly #candidates = new Candidates((candidate) => this.#handle?.trickle(candidate));
  /** Undefined after a failure. */
  #handle?: Handle;
  #unanswered?: string;
  #settled: Promise<void>;
  #isClosed = false;

  constructor(
    private readonly session: JanusSession,
    private readonly subscription: object,
    private readonly listener: FeedListener,
  ) {
    this.#settled = this.#subscribe().catch((error: Error) => this.#fail(error));
  }

  signal(signal: CallSignal): void {
    const offer = this.#unanswered;
    if (signal.type === 'candidate') this.#candidates.add(signal.candidate);
    else if (signal.type === 'restart') this.#restarts.run(() => this.#restart());
    else if (signal.type === 'answer' && offer) {
      this.#unanswered = undefined;
      this.#settled = this.#start(offer, signal.sdp).catch((error: Error) => this.#fail(error));
    }
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#release();
  }

  async #subscribe(): Promise<void> {
    this.#handle = new Handle(this.session, 'videoroom', (message) => this.#onEvent(message));
    await this.#handle.ask({ request: 'join', ptype: 'subscriber', ...this.subscription });
  }

  #onEvent(message: JanusMessage): void {
    if (message.janus === 'hangup') void this.#release();
    const signal = signalIn(message);
    if (signal?.type === 'offer') {
      this.#unanswered = signal.sdp;
      this.#candidates.restart();
    }
    if (signal) this.listener.signal(signal);
  }

  async #start(offer: string, answer: string): Promise<void> {
    const sdp = readSdp(answer, sectionsOf(offer));
    if (!sdp) throw new Error('The browser’s answer does not fit the offer');
    await this.#handle?.ask({ request: 'start' }, { type: 'answer', sdp });
    this.#candidates.release();
  }

  async #restart(): Promise<void> {
    await this.#settled;
    if (this.#isClosed) return;
    if (!this.#handle) await this.#subscribe();
    // Janus makes no offer while one is open, and that one may have been lost with the browser's network.
    else if (this.#unanswered) this.listener.signal({ type: 'offer', sdp: this.#unanswered });
    else await this.#handle.ask({ request: 'configure', restart: true });
  }

  #fail(error: Error): void {
    if (this.#handle) this.listener.failed(error);
    void this.#release();
  }

  async #release(): Promise<void> {
    const handle = this.#handle;
    this.#handle = this.#unanswered = undefined;
    await handle?.detach();
  }
}
