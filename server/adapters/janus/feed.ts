import type { CallSignal } from '../../../src/rules/call.ts';
import { Candidates } from './candidates.ts';
import { Handle } from './handle.ts';
import { isIceFailure } from './leg.ts';
import { Pacer } from './pacer.ts';
import type { JanusSession } from './session.ts';
import { readSdp, signalIn } from './signals.ts';

/** Microphone, camera and screen. */
export const ROOM_SECTIONS = ['audio', 'video', 'video'];

export interface FeedListener {
  signal(signal: CallSignal): void;
  unreachable(): void;
  failed(error: Error): void;
}

/** The connection on which one browser receives one other party. Janus makes its offers. */
export class Feed {
  readonly #handle: Handle;
  readonly #restarts = new Pacer((error) => this.listener.failed(error));
  readonly #candidates = new Candidates((candidate) => this.#handle.trickle(candidate));
  #unanswered?: CallSignal;
  #settled: Promise<unknown>;

  constructor(
    session: JanusSession,
    subscription: object,
    private readonly listener: FeedListener,
  ) {
    this.#handle = new Handle(session, 'videoroom', (message) => {
      const signal = signalIn(message);
      if (signal?.type === 'offer') {
        this.#unanswered = signal;
        this.#candidates.restart();
      }
      if (signal) listener.signal(signal);
      if (isIceFailure(message)) listener.unreachable();
    });
    this.#settled = this.#handle
      .ask({ request: 'join', ptype: 'subscriber', ...subscription })
      .catch((error: Error) => listener.failed(error));
  }

  signal(signal: CallSignal): void {
    if (signal.type === 'candidate') this.#candidates.add(signal.candidate);
    else if (signal.type === 'restart') this.#restarts.run(() => this.#restart());
    else if (signal.type === 'answer' && this.#unanswered) {
      this.#unanswered = undefined;
      this.#settled = this.#start(signal.sdp).catch((error: Error) => this.listener.failed(error));
    }
  }

  close(): Promise<void> {
    return this.#handle.detach();
  }

  async #start(answer: string): Promise<void> {
    const sdp = readSdp(answer, ROOM_SECTIONS);
    if (!sdp) throw new Error('The browser’s answer does not fit the offer');
    await this.#handle.ask({ request: 'start' }, { type: 'answer', sdp });
    this.#candidates.release();
  }

  async #restart(): Promise<void> {
    await this.#settled;
    // Janus makes no offer while one is open, and that one may have been lost with the browser's network.
    if (this.#unanswered) this.listener.signal(this.#unanswered);
    else await this.#handle.ask({ request: 'configure', restart: true });
  }
}
