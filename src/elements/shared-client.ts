import type { Cancel } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { ClientEvent } from '../stores/client-events.ts';
import type { Client } from '../stores/client.ts';
import type { SignInOptions } from '../stores/identity-source.ts';
import { createClient } from './create-client.ts';
import { ElementLease, errorDetail } from './element-lease.ts';
import { fire } from './events.ts';
import type { Lease, Tenant, TenantOptions } from './lease.ts';
import { HAS_HISTORY_KEY, shelfName } from './returning-visitor.ts';

/** How long the client outlives its last element, so that a change of route loses nothing. */
const LINGER_MS = 30_000;

/** One server's client, and the elements that use it. */
export class SharedClient {
  readonly client: Client;
  private readonly leases = new Set<ElementLease>();
  private credentials: SignInOptions = {};
  private cancelConfigure: Cancel | undefined;
  private cancelLinger: Cancel | undefined;

  constructor(
    private readonly server: string,
    private readonly platform: Platform,
    private readonly onEnd: () => void,
  ) {
    // Not while the stores are mid-change: a listener may call straight back in.
    this.client = createClient(server, platform, (event) => queueMicrotask(() => this.tell(event)));
  }

  lease(tenant: Tenant): Lease {
    this.cancelLinger?.();
    const lease = new ElementLease(this, tenant);
    this.leases.add(lease);
    this.reconfigure({}, tenant.options);
    return lease;
  }

  release(lease: ElementLease): void {
    this.leases.delete(lease);
    if (this.leases.size === 0) this.linger();
  }

  choose(conversationId: string): void {
    const wasChosen = this.client.chosenId === conversationId;
    this.client.choose(conversationId);
    for (const lease of this.leases) lease.chosen(conversationId, wasChosen);
  }

  /** The credentials last given on any element hold for the page, even after that element has gone. */
  reconfigure(before: TenantOptions, after: TenantOptions): void {
    if (before.token !== after.token || before.tokenProvider !== after.tokenProvider) {
      const all = [after, ...Array.from(this.leases, (lease) => lease.tenant.options)];
      const { token, tokenProvider } = all.find((options) => options.token ?? options.tokenProvider) ?? {};
      this.credentials = { token, tokenProvider };
    }
    // A moment later, so that an element without a token does not make a guest just before one with a token joins.
    this.cancelConfigure ??= this.platform.clock.after(0, () => this.configure());
  }

  /** Applies now what `reconfigure` has put off. */
  configure(): void {
    if (!this.cancelConfigure) return;
    this.cancelConfigure();
    this.cancelConfigure = undefined;
    const all = Array.from(this.leases, (lease) => lease.tenant.options);
    if (all.length === 0) return;
    this.client.wantsSound = !all.some((options) => options.disableSounds);
    this.client.useTransport(all.find(({ transport = 'auto' }) => transport !== 'auto')?.transport ?? 'auto');
    const refusesGuests = all.some((options) => options.forceAuthentication === true || options.skypeOnly);
    this.client.auth.configure({ ...this.credentials, refusesGuests });
  }

  private linger(): void {
    this.cancelLinger = this.platform.clock.after(LINGER_MS, () => {
      if (this.client.session?.outbox.items.some((item) => item.refusal === undefined)) return this.linger();
      this.client.dispose();
      this.onEnd();
    });
  }

  /** Each element that it concerns gets the event, but only one copy bubbles, so the document hears it once. */
  private tell(event: ClientEvent): void {
    this.noteHistory(event);
    const about = event.type === 'problem' ? event : event.detail;
    const conversationId = 'conversationId' in about ? about.conversationId : undefined;
    const leases = [...this.leases];
    const chats = leases.filter(
      ({ pane }) => pane && (!conversationId || pane.conversationId === conversationId),
    );
    const concerned = [...chats, ...leases.filter(({ pane }) => !pane)];
    (concerned.length > 0 ? concerned : leases.slice(0, 1)).forEach(({ tenant: { element } }, index) => {
      if (event.type === 'problem')
        fire(element, 'swc-error', errorDetail(event.problem, this.server), index === 0);
      else fire(element, `swc-${event.type}`, { ...event.detail }, index === 0);
    });
  }

  private noteHistory(event: ClientEvent): void {
    const shelf = this.platform.shelf.section(shelfName(this.server));
    if (event.type === 'message-sent') shelf.set(HAS_HISTORY_KEY, true);
    if (event.type === 'auth-change' && event.detail.state === 'SigningOut')
      shelf.set(HAS_HISTORY_KEY, undefined);
  }
}
