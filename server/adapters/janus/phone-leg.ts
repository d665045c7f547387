import { EventEmitter, once } from 'node:events';
import { ignore } from './handle.ts';
import { isClosedByBrowser, Leg, type LegContext } from './leg.ts';
import { REQUEST_TIMEOUT_MS, type JanusMessage } from './session.ts';
import { needsTls, refusalReason, type SipRoute } from './sip.ts';

/** How long the far end has to confirm a hang-up, which a trunk may first challenge. */
const HANG_UP_TIMEOUT_MS = 2000;

/** A browser's call to a SIP address. Janus calls as a guest: it registers nowhere, and takes no calls. */
export class PhoneLeg extends Leg {
  /** `answer` for each description from the far end, `accepted` and `hangup`. */
  readonly #events = new EventEmitter();
  readonly #ready: Promise<unknown>;
  #state: 'idle' | 'calling' | 'ringing' | 'answered' | 'hung-up' = 'idle';

  constructor(
    context: LegContext,
    private readonly route: SipRoute,
  ) {
    super(context, 'sip', ['audio']);
    this.#ready = this.handle
      .ask({ request: 'register', type: 'guest', username: route.from, sips: needsTls(route) })
      .catch((error: Error) => this.fail(error));
  }

  protected async submit(sdp: string, taken: () => void): Promise<void> {
    await this.#ready;
    if (this.isOver) return;
    const isFirst = this.#state === 'idle';
    if (isFirst) this.#state = 'calling';
    const { to, credentials } = this.route;
    const body = isFirst ? { request: 'call', uri: to, ...credentials } : { request: 'update' };
    // SIP allows one INVITE at a time, so an ICE restart waits until the telephone has been picked up.
    const finished = isFirst ? once(this.#events, 'accepted') : this.#wait('answer', REQUEST_TIMEOUT_MS);
    await this.handle.ask(body, { type: 'offer', sdp });
    taken();
    await finished;
  }

  protected onEvent(message: JanusMessage): void {
    if (message.jsep) this.#events.emit('answer');
    if (message.reason === 'ICE failed') this.end('dropped');
    if (isClosedByBrowser(message)) this.end(this.#state === 'answered' ? 'hung-up' : 'cancelled');
    const { event, code = 0, reason } = message.plugindata?.data.result ?? {};
    if (event === 'hangup') this.#onHangUp(code, reason);
    if (this.#state !== 'calling' && this.#state !== 'ringing') return;
    if (event === 'ringing' || event === 'progress') this.#state = 'ringing';
    if (event !== 'accepted') return;
    this.#state = 'answered';
    this.#events.emit('accepted');
    if (!this.isOver) this.context.listener.answered();
  }

  protected async tidy(): Promise<void> {
    if (this.#state !== 'idle' && this.#state !== 'hung-up') {
      const confirmed = this.#wait('hangup', HANG_UP_TIMEOUT_MS);
      await this.handle.ask({ request: 'hangup' }).then(() => confirmed, ignore);
    }
    await this.handle.detach();
  }

  #onHangUp(status: number, text: string | undefined): void {
    const state = this.#state;
    this.#state = 'hung-up';
    this.#events.emit('hangup');
    if (this.isOver) return;
    const reason = state === 'answered' ? 'hung-up' : refusalReason(status, state === 'ringing');
    // A wrong password and a wrong number look the same to the caller.
    if (reason === 'unreachable') this.context.warn({ status, text }, 'A SIP call was refused');
    this.end(reason);
  }

  #wait(event: string, timeoutMs: number): Promise<unknown> {
    return once(this.#events, event, { signal: AbortSignal.timeout(timeoutMs) }).catch(ignore);
  }
}
