import { reaction } from 'mobx';
import { callService } from '../api/call-service.ts';
import { browserMedia } from '../platform/media.ts';
import { describeCallProblem } from '../react/calling/call-problem-text.ts';
import { CallLinks } from '../realtime/calls/call-links.ts';
import { SparePeer } from '../realtime/calls/spare-peer.ts';
import { callProblemCode, type CallProblem } from '../rules/call-problem.ts';
import type { CallView } from '../rules/call.ts';
import { targetType } from '../rules/target.ts';
import type { CallRequest } from '../stores/calls/callee.ts';
import { Calls } from '../stores/calls/calls.ts';
import { Dialler } from '../stores/calls/dialler.ts';
import type { Session } from '../stores/session.ts';
import { CallLayer } from './call-layer.ts';
import { ringBack, ringFor } from './call-ringing.ts';
import type { ElementLease } from './element-lease.ts';
import type { SharedClient } from './shared-client.ts';

/** Wires one client's calls to the page. It is loaded by the first click or invitation, with the call's view. */
export class CallHost {
  private readonly dialler: Dialler;
  private readonly layer: CallLayer;

  constructor(private readonly page: SharedClient) {
    this.dialler = new Dialler({
      client: page.client,
      media: browserMedia,
      createCalls: (session) => this.createCalls(session),
      report: (problem, conversationId) => this.report(problem, conversationId),
    });
    this.layer = new CallLayer(page, this.dialler);
    ringBack(page, this.dialler);
    reaction(
      () => this.dialler.calls,
      (calls) => calls && ringFor(page, calls, (view, withVideo) => this.accept(view, withVideo)),
      { fireImmediately: true },
    );
  }

  /** With the conversation that the element shows, or else its target, or else the one that was chosen on the page. */
  call({ pane, options, client, tenant }: ElementLease, changes: Partial<CallRequest> | undefined): void {
    const { target, heading: name } = pane?.options ?? options;
    const id = client.chosenId;
    void this.dialler.dial({
      target: target ?? (id === undefined ? undefined : { type: targetType(id) ?? 'person', id }),
      withVideo: options.video === true,
      name,
      avatarUrl: options.avatar,
      ...changes,
    });
    this.layer.present(tenant);
  }

  hangUp(): void {
    this.dialler.hangUp();
  }

  private accept(view: CallView, withVideo: boolean): void {
    this.dialler.accept(view, withVideo);
    this.layer.present(undefined);
    // A chat that follows the page's choice, as in an inbox, turns to the caller, so that the call docks in it.
    const isFollowed = [...this.page.leases].some(({ pane }) => pane?.options.isOpen && !pane.options.target);
    if (isFollowed) this.page.choose(view.conversationId);
  }

  private createCalls(session: Session): Calls {
    const service = callService(session.backend.http);
    const media = browserMedia;
    const peers = new SparePeer(media);
    const platform = { media, peers, clock: session.platform.clock };
    // A call's first line comes as it connects, which is a bad moment to fetch the code that draws it.
    import('../react/call-lines/call-lines.ts').catch(() => undefined);
    const calls = new Calls({
      session,
      service,
      media,
      openLinks: (...parts) => new CallLinks(platform, service, ...parts),
      report: (problem, conversationId) => this.report(problem, conversationId),
    });
    session.attach(calls);
    reaction(
      () => calls.nextConnection,
      (purpose) => peers.keep(purpose),
    );
    return calls;
  }

  private report(cause: CallProblem, conversationId: string | undefined): void {
    const text = describeCallProblem(cause, this.page.client.server);
    const problem = { kind: 'failed', code: callProblemCode(cause), ...text } as const;
    this.page.emit({ type: 'problem', problem, conversationId });
  }
}
