import { action, computed, makeObservable, observable, observableRef, reaction } from 'mobx';
import type { StreamEvent } from '../../api/backend.ts';
import type { CallView } from '../../rules/call.ts';
import type { CallChange } from '../client-events.ts';
import { PersistentTask } from '../persistent-task.ts';
import type { Feature } from '../session.ts';
import { ActiveCall } from './active-call.ts';
import type { CallContext } from './call-context.ts';

/** Time for the server's own word that the ringing is over. */
const RING_GRACE_MS = 3000;

/** One sign-in's calls: those that ring, and the one that this tab is in. */
export class Calls implements Feature {
  /** It stays after it has ended, to say why, until it is dismissed or another begins. */
  current: ActiveCall | undefined = undefined;
  private readonly ringing = observable.map<string, CallView>({}, { deep: false });
  /** A call rings a user once, so a late copy of one of these does not ring again. */
  private readonly settled = new Set<string>();
  private readonly refresh: PersistentTask;

  constructor(readonly context: CallContext) {
    const { session } = context;
    this.refresh = new PersistentTask(session.tasks, async (signal) => {
      const before = [...this.ringing.values()];
      const views = await context.service.list(signal);
      for (const view of before)
        if (!views.some(({ id }) => id === view.id)) this.stopRinging(view, 'cancelled');
      for (const view of views) this.take(view);
    });
    makeObservable<this, 'take' | 'stopRinging' | 'begin'>(this, {
      current: observableRef,
      incoming: computed,
      accept: action,
      dismiss: action,
      take: action,
      stopRinging: action,
      begin: action,
    });
    reaction(
      () => this.isBusy,
      (isInCall) => session.setInCall(isInCall),
      { signal: session.tasks.ended },
    );
    session.tasks.ended.addEventListener('abort', () => {
      this.hangUp();
      for (const view of this.incoming) this.stopRinging(view, 'cancelled');
    });
    this.refresh.request();
  }

  /** Oldest first. */
  get incoming(): CallView[] {
    return [...this.ringing.values()];
  }

  get isBusy(): boolean {
    return this.current !== undefined && this.current.phase !== 'ended';
  }

  /** What to have ready while a call rings, here or at the other end, or has been accepted and has no connection yet. */
  get nextConnection(): 'mesh-offer' | 'any' | undefined {
    const { current } = this;
    const isStarting = this.isBusy && current?.phase !== 'preparing' && current?.statuses.size === 0;
    const invitation = isStarting ? current.invitation : this.incoming[0];
    if (invitation?.topology === 'mesh') return 'mesh-offer';
    return isStarting || invitation ? 'any' : undefined;
  }

  /** Whether the server has said which calls ring, or has failed to. */
  get isCurrent(): boolean {
    return !this.refresh.isRunning || this.refresh.failure !== undefined;
  }

  /** Starts a call, joins the one that the conversation has, or answers it if it is ringing here. */
  start(conversationId: string, withVideo: boolean): void {
    const invitation = this.incoming.find((view) => view.conversationId === conversationId);
    if (invitation) return this.accept(invitation, withVideo);
    if (!this.isBusy) this.begin(new ActiveCall(this.context, conversationId, withVideo));
  }

  /** Hangs up the call that this tab is in, if there is one. */
  accept(view: CallView, withVideo: boolean): void {
    this.stopRinging(view);
    this.begin(new ActiveCall(this.context, view.conversationId, withVideo, view));
  }

  decline(view: CallView): void {
    this.stopRinging(view, 'declined');
    // If the server cannot be told, the call rings out at its end.
    this.context.service.decline(view.id).catch(() => undefined);
  }

  hangUp(): void {
    void this.current?.hangUp();
  }

  dismiss(): void {
    if (!this.isBusy) this.current = undefined;
  }

  hear(event: StreamEvent): void {
    if (event.kind === 'call') this.take(event.view);
    if (event.kind === 'call-signals' && event.delivery.legId === this.current?.leg.legId)
      this.current.receive(event.delivery.signals);
  }

  backfill(): void {
    this.refresh.request();
    this.current?.heartbeat();
  }

  private begin(call: ActiveCall): void {
    const left = this.current?.hangUp();
    this.current = call;
    const stop = reaction(
      () => call.phase,
      (state) => {
        if (state !== 'preparing') this.tell({ callId: call.leg.callId, state, reason: call.ending?.reason });
        if (state === 'ended') stop();
      },
      { fireImmediately: true },
    );
    void call.begin(left);
  }

  private take(view: CallView): void {
    const { current } = this;
    const own = view.parties.find(({ id }) => id === this.context.session.user.id);
    const isOurs = current?.owns(view) === true;
    if (isOurs) current.take(view);
    if (this.settled.has(view.id)) return;
    if (own?.state === 'ringing') {
      if (!this.ringing.has(view.id)) this.startRinging(view);
      this.ringing.set(view.id, view);
    } else {
      const reasons = {
        joined: 'elsewhere',
        left: 'elsewhere',
        declined: 'declined',
        missed: view.endReason ?? 'no-answer',
      } as const;
      this.stopRinging(view, isOurs ? undefined : own && reasons[own.state]);
    }
  }

  /** It stops by itself if the server cannot be heard saying so. */
  private startRinging(view: CallView): void {
    const { platform, tasks } = this.context.session;
    this.tell({ callId: view.id, state: 'ringing' });
    void platform.clock
      .sleep(view.ringsForMs + RING_GRACE_MS, tasks.ended)
      .then(() => this.stopRinging(view, 'no-answer'));
  }

  /** With no reason, the call goes on in this tab. */
  private stopRinging({ id }: CallView, reason?: CallChange['reason']): void {
    this.settled.add(id);
    if (this.ringing.delete(id) && reason) this.tell({ callId: id, state: 'ended', reason });
  }

  private tell({ reason, ...change }: CallChange): void {
    this.context.session.emit({ type: 'call-change', detail: reason ? { ...change, reason } : change });
  }
}
