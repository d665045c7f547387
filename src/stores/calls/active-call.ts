import {
  action,
  compareShallow,
  compareStructural,
  computed,
  makeObservable,
  observableRef,
  reaction,
} from 'mobx';
import type { Leg } from '../../api/call-service.ts';
import type { Cancel } from '../../platform/clock.ts';
import type { CallLinks, LinkStatus, LinkStatuses } from '../../realtime/calls/call-links.ts';
import { joinedIn } from '../../rules/call-machine.ts';
import { CallRefusal, type CallProblem } from '../../rules/call-problem.ts';
import {
  GATEWAY,
  HEARTBEAT_MS,
  SILENCE_LIMIT_MS,
  type AddressedSignal,
  type CallView,
  type EndReason,
  type Party,
} from '../../rules/call.ts';
import { asFailure } from '../../rules/failure.ts';
import { isThreadId } from '../../rules/ids.ts';
import { newGuid } from '../../rules/random-ids.ts';
import type { CallContext } from './call-context.ts';
import { LocalMedia } from './local-media.ts';

/** With no media path for this long, the call is given up. */
export const NO_MEDIA_LIMIT_MS = 30_000;
/** In a group each picture is small, and is sent several times. */
const CAMERA_HEIGHTS = { pair: 720, group: 360 };

/** `preparing` waits for the microphone and the server. */
export type CallPhase = 'preparing' | 'ringing' | 'connecting' | 'connected' | 'ended';

export interface Ending {
  /** `elsewhere` is another tab or device of the user's taking the call. */
  reason: EndReason | 'failed' | 'elsewhere';
  problem?: CallProblem;
  durationMs: number;
}

/** This tab's part in one call, from the click to the end. */
export class ActiveCall {
  view: CallView | undefined = undefined;
  ending: Ending | undefined = undefined;
  statuses: LinkStatuses = new Map();
  /** By this device's clock. */
  liveSince: number | undefined = undefined;
  readonly local: LocalMedia;
  readonly leg: Leg;
  /** The telephone network has begun to send its own ringing tone, or an announcement. */
  hasEarlyMedia = false;
  private wasConnected = false;
  private hasAsked = false;
  private leaving: Promise<unknown> = Promise.resolve();
  private links: CallLinks | undefined;
  private cancelGivingUp: Cancel | undefined;
  private cancelWaiting: Cancel | undefined;
  private cancelHeartbeat: Cancel | undefined;
  private readonly over = new AbortController();

  /** With `invitation` it answers that call, and otherwise it calls `conversationId`. */
  constructor(
    private readonly context: CallContext,
    readonly conversationId: string,
    readonly withVideo: boolean,
    readonly invitation?: CallView,
  ) {
    const { session, media } = context;
    const { clock, shelf } = session.platform;
    const guid = (): string => newGuid(() => clock.random());
    this.leg = { callId: invitation?.id ?? guid(), legId: guid() };
    this.local = new LocalMedia({
      media,
      shelf,
      height: CAMERA_HEIGHTS[isThreadId(conversationId) ? 'group' : 'pair'],
      ended: this.over.signal,
      report: (problem) => context.report(problem, conversationId),
    });
    makeObservable<this, 'wasConnected' | 'setStatuses' | 'finish'>(this, {
      view: observableRef,
      ending: observableRef,
      statuses: observableRef,
      liveSince: observableRef,
      wasConnected: observableRef,
      hasEarlyMedia: observableRef,
      phase: computed,
      others: computed,
      take: action,
      setStatuses: action,
      finish: action,
    });
  }

  get phase(): CallPhase {
    if (this.ending) return 'ended';
    if (!this.view) return this.invitation ? 'connecting' : 'preparing';
    if (this.view.state === 'ringing') return 'ringing';
    return this.wasConnected ? 'connected' : 'connecting';
  }

  /** The other parties who are in it, in the order that they came. A telephone is not a party. */
  get others(): Party[] {
    const joined = this.view ? joinedIn(this.view) : [];
    return joined.filter(({ legId }) => legId !== this.leg.legId).toSorted((a, b) => a.order - b.order);
  }

  /** Media was flowing and has stopped on every path, and a new one is being looked for. */
  get isReconnecting(): boolean {
    return this.phase === 'connected' && !this.hasPath;
  }

  get isPoor(): boolean {
    return [...this.statuses.values()].some((status) => status.isPoor);
  }

  get isSpeaking(): boolean {
    return (
      this.local.sending.microphone && [...this.statuses.values()].some((status) => status.hearsOwnVoice)
    );
  }

  /** With no party, the telephone's. */
  statusOf(party?: Party): LinkStatus | undefined {
    return this.statuses.get(party?.legId ?? GATEWAY);
  }

  /** `afterLeaving` settles once the server knows that the user has left their last call. */
  async begin(afterLeaving: Promise<unknown> | undefined): Promise<void> {
    const { context, local, leg, invitation } = this;
    const obstacle =
      context.media.obstacle() ?? (context.session.platform.page.status().isOnline ? undefined : 'offline');
    if (obstacle) return this.fail({ kind: obstacle });
    local.watchDevices();
    const microphone = local.turnOn('microphone');
    if (this.withVideo) void local.turnOn('camera');
    // Nobody is rung by a caller who cannot speak. Someone who answers need not keep the caller waiting.
    await Promise.all([afterLeaving, invitation ? undefined : microphone]);
    if (this.ending) return undefined;
    if (!invitation && local.problems.microphone) return this.finish('failed', local.problems.microphone);
    this.hasAsked = true;
    this.over.signal.addEventListener(
      'abort',
      context.media.watchLeaving(() => void this.hangUp()),
    );
    try {
      const view = await (invitation
        ? context.service.accept(leg, local.sending)
        : context.service.start(leg, this.conversationId, this.withVideo, local.sending));
      if (!this.ending) return this.take(view);
      // It was cancelled while the request was on its way.
      leg.callId = view.id;
      return this.leave();
    } catch (error) {
      // The reply may be lost while its event is not.
      if (this.view) return undefined;
      const { status, errorCode = 0, message: detail } = asFailure(error);
      if (errorCode === CallRefusal.AnsweredElsewhere) return this.finish('elsewhere');
      this.leave();
      return this.fail({ kind: 'refused', status, errorCode, detail });
    }
  }

  /** Whether `view` is of this call. Until the server has answered, only the leg in it can tell. */
  owns(view: CallView): boolean {
    return this.view ? view.id === this.view.id : view.parties.some(({ legId }) => legId === this.leg.legId);
  }

  take(view: CallView): void {
    if (this.ending || view.version < (this.view?.version ?? 0)) return;
    const own = view.parties.find(({ id }) => id === this.context.session.user.id);
    this.view = view;
    this.leg.callId = view.id;
    if (view.state === 'live') this.liveSince ??= this.context.session.platform.clock.now() - view.durationMs;
    if (own?.legId !== this.leg.legId) return this.finish(view.endReason ?? 'elsewhere');
    if (own.state !== 'joined') return this.finish(own.leftFor ?? view.endReason ?? 'hung-up');
    this.awaitServer(view);
    this.links ??= this.connect();
    this.links.follow(view);
  }

  receive(signals: AddressedSignal[]): void {
    for (const signal of signals) this.links?.receive(signal);
  }

  sendTones(keys: string): boolean {
    return this.links?.sendTones(keys) ?? false;
  }

  /** Resolves once the server has been told, or could not be. */
  hangUp(): Promise<unknown> {
    if (!this.ending) this.leave();
    this.finish(this.view?.state === 'live' || this.invitation ? 'hung-up' : 'cancelled');
    return this.leaving;
  }

  /** Also makes good any event that was missed, since the reply is the call as it stands. */
  heartbeat(): void {
    if (this.ending || !this.view) return;
    const { session, service } = this.context;
    this.cancelHeartbeat?.();
    this.cancelHeartbeat = session.platform.clock.after(HEARTBEAT_MS, () => this.heartbeat());
    service.heartbeat(this.leg, this.local.sending).then(
      (view) => this.take(view),
      (error: unknown) => asFailure(error).status === 404 && this.finish('removed'),
    );
  }

  private get hasPath(): boolean {
    return [...this.statuses.values()].some((status) => status.isConnected);
  }

  private connect(): CallLinks {
    const { context, local } = this;
    const { signal } = this.over;
    const { clock, page } = context.session.platform;
    const links = context.openLinks(this.leg, signal, (statuses) => this.setStatuses(statuses));
    reaction(
      () => local.tracks,
      (tracks) => links.send(tracks),
      { fireImmediately: true, signal },
    );
    reaction(
      () => local.deviceInUse('speaker') === local.choices.speaker && local.choices.speaker,
      (id) => links.setSpeaker(id || undefined),
      { fireImmediately: true, signal },
    );
    // What the server holds is compared, so a change that was lost or overtaken is sent again.
    reaction(
      () => [
        local.sending,
        this.view?.parties.find(({ legId }) => legId === this.leg.legId)?.sending,
        this.phase,
      ],
      // Until it connects nobody can see or hear the devices, and telling of each would hold that up.
      ([actual, told, phase]) =>
        phase === 'connecting' || compareStructural(actual, told) || this.heartbeat(),
      { equals: compareStructural, fireImmediately: true, signal },
    );
    reaction(
      () => this.view?.state === 'live' && !this.hasPath,
      (isCut) => {
        this.cancelGivingUp?.();
        if (isCut) this.cancelGivingUp = clock.after(NO_MEDIA_LIMIT_MS, () => this.giveUp());
      },
      { fireImmediately: true, signal },
    );
    let wasOnline = true;
    const unwatch = page.watch(({ isOnline }) => {
      if (isOnline && !wasOnline) links.restart();
      wasOnline = isOnline;
    });
    signal.addEventListener('abort', unwatch);
    this.cancelHeartbeat ??= clock.after(HEARTBEAT_MS, () => this.heartbeat());
    return links;
  }

  private setStatuses(statuses: LinkStatuses): void {
    const flags = (all: LinkStatuses): unknown[] =>
      [...all].flatMap(([peer, status]) => [peer, ...Object.values(status)]);
    if (!compareShallow(flags(statuses), flags(this.statuses))) this.statuses = statuses;
    this.wasConnected ||= this.hasPath;
    this.hasEarlyMedia ||= this.statusOf()?.isSpeaking === true;
  }

  /** Media can go on without the server, but only the server can end the ringing. By this time it has dropped us. */
  private awaitServer({ state }: CallView): void {
    this.cancelWaiting?.();
    if (state !== 'ringing') return;
    this.cancelWaiting = this.context.session.platform.clock.after(SILENCE_LIMIT_MS + HEARTBEAT_MS, () => {
      this.leave('dropped');
      this.finish('dropped');
    });
  }

  private giveUp(): void {
    this.leave('dropped');
    if (this.wasConnected) this.finish('dropped');
    else this.fail({ kind: 'no-route' });
  }

  private leave(reason?: 'dropped'): void {
    if (this.hasAsked) this.leaving = this.context.service.leave(this.leg, reason).catch(() => undefined);
  }

  private fail(problem: CallProblem): void {
    if (!this.ending) this.context.report(problem, this.conversationId);
    this.finish('failed', problem);
  }

  /** Every ending passes here, so no device or connection outlives the call. */
  private finish(reason: Ending['reason'], problem?: CallProblem): void {
    if (this.ending) return;
    const now = this.context.session.platform.clock.now();
    this.ending = { reason, problem, durationMs: now - (this.liveSince ?? now) };
    this.statuses = new Map();
    this.cancelGivingUp?.();
    this.cancelWaiting?.();
    this.cancelHeartbeat?.();
    this.over.abort();
  }
}
