import { msg } from '@lit/localize';
import { ATTRIBUTE_LIST, type Options, type Properties } from './attributes.ts';
import { adoptStyles, create } from './dom.ts';
import { fire } from './events.ts';
import frameStyles from './frame.css';
import type { Lease, Tenant, TokenProvider, ViewModule } from './lease.ts';
import { findAttribute, readOptions, type AttributeError } from './read-options.ts';

const NETWORK_ERROR = 1000;

interface Tenancy {
  server: string;
  tenant: Tenant;
  lease: Promise<Lease>;
  view?: Promise<void>;
}

/** The elements that are on the page. */
const attached = new Set<SwcElement>();

/** Under Node there is no element class, and importing the package must still work. */
const Base = (globalThis.HTMLElement ?? Object) as new () => HTMLElement & Omit<Properties, 'token'>;

/**
 * What the elements share: attributes and properties, and a lease on the page's client. It draws only
 * a frame. The view inside is fetched when it is first needed.
 */
export abstract class SwcElement extends Base {
  static readonly observedAttributes = ATTRIBUTE_LIST.flatMap(([, attribute]) => attribute.names);
  /** Where the loader came from. */
  static defaultServer = '';

  protected readonly root = this.attachShadow({ mode: 'open' });
  protected readonly frame = create('div', { class: 'frame' });
  protected readonly panel = create('div', { class: 'panel', part: 'panel' });
  protected options: Options = {};
  readonly #alert = create('p', { class: 'alert', role: 'alert' });
  #token: string | undefined;
  #provider: TokenProvider | undefined;
  #tenancy: Tenancy | undefined;
  #shownErrors: string[] = [];
  #isBroken = false;
  #isReady = false;
  #pendingUpdate: Promise<void> | undefined;

  static {
    for (const [property, attribute] of ATTRIBUTE_LIST) {
      if (property === 'token') continue;
      Object.defineProperty(this.prototype, property, {
        configurable: true,
        get(this: SwcElement) {
          const value = findAttribute(this, attribute)?.value ?? null;
          return attribute.isFlag ? value !== null && attribute.parse(value.trim()) === true : value;
        },
        set(this: SwcElement, value: string | boolean | null | undefined) {
          const [name = ''] = attribute.names;
          if (value === false || value === null || value === undefined) {
            for (const other of attribute.names) this.removeAttribute(other);
          } else {
            this.setAttribute(name, value === true ? '' : value);
          }
        },
      });
    }
  }

  constructor() {
    super();
    adoptStyles(this.root, frameStyles);
    this.panel.append(this.#alert);
    this.frame.append(this.panel);
    this.root.append(this.frame);
  }

  /** Signs the page in. Set as a property, it never appears in the DOM. */
  get token(): string | null {
    return this.#token ?? this.getAttribute('token') ?? this.getAttribute('data-token');
  }

  set token(value: string | null | undefined) {
    this.removeAttribute('token');
    this.removeAttribute('data-token');
    this.#token = value ?? undefined;
    this.#requestUpdate();
  }

  /** Supplies a token, and a new one before each expires. */
  get tokenProvider(): TokenProvider | undefined {
    return this.#provider;
  }

  set tokenProvider(provider: TokenProvider | null | undefined) {
    this.#provider = provider ?? undefined;
    this.#requestUpdate();
  }

  async signIn(): Promise<void> {
    await (await this.lease())?.client.auth.signIn();
  }

  async signOut(): Promise<void> {
    await (await this.lease())?.signOut();
  }

  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor.
    for (const property of ['tokenProvider', ...ATTRIBUTE_LIST.map(([name]) => name)]) {
      if (!Object.hasOwn(this, property)) continue;
      const value: unknown = Reflect.get(this, property);
      Reflect.deleteProperty(this, property);
      Reflect.set(this, property, value);
    }
    this.#requestUpdate();
  }

  disconnectedCallback(): void {
    this.#requestUpdate();
  }

  attributeChangedCallback(name: string): void {
    if (name.endsWith('token')) this.#token = undefined;
    this.#requestUpdate();
  }

  /** Draws the element's own frame, and says how much else it needs. */
  protected abstract draw(server: string): 'nothing' | 'client' | 'view';
  protected abstract loadView(): Promise<ViewModule>;

  protected chatControls(): Tenant['chat'] {
    return undefined;
  }

  protected viewMounted(): void {
    this.announceReady();
  }

  protected announceReady(): void {
    if (this.#isReady) return;
    this.#isReady = true;
    fire(this, 'swc-ready', null);
  }

  /** Undefined if the element is off the page, has an unusable target, or could not be loaded. */
  protected async lease(): Promise<Lease | undefined> {
    await this.#pendingUpdate;
    return this.isConnected && !this.#isBroken ? this.#rent().lease.catch(() => undefined) : undefined;
  }

  /** Changes made together are applied together, and an element that is only moved never lets go. */
  #requestUpdate(): void {
    this.#pendingUpdate ??= Promise.resolve().then(() => {
      this.#pendingUpdate = undefined;
      this.#update();
    });
  }

  #update(): void {
    attached.delete(this);
    if (!this.isConnected) return this.#vacate();
    attached.add(this);
    const { options, errors } = readOptions(this);
    this.options = { ...options, token: this.token?.trim() || undefined };
    this.#isBroken = errors.some((error) => error.isVital);
    this.frame.dataset.theme = options.theme;
    if (this.#isBroken || this.#tenancy?.server !== this.#server) this.#vacate();
    this.#showErrors(errors);

    const need = this.draw(this.#server);
    // Once the page has a client, a closed launcher joins it too: its token counts, and a row may open it.
    const hasClient = [...attached].some((element) => element.#tenancy?.server === this.#server);
    if (this.#isBroken || (need === 'nothing' && !hasClient)) return;
    const tenancy = this.#rent();
    if (need === 'view') tenancy.view ??= this.#mount(tenancy.lease, tenancy.tenant);
    Promise.all([tenancy.lease.then((lease) => lease.update(this.#tenantOptions)), tenancy.view]).catch(
      () => {
        if (tenancy !== this.#tenancy) return;
        this.#vacate();
        const message = msg('The chat could not be loaded. Check your connection, then reload the page.');
        this.#showErrors([{ code: NETWORK_ERROR, message, isVital: true }]);
      },
    );
  }

  get #server(): string {
    return this.options.server ?? SwcElement.defaultServer;
  }

  get #tenantOptions(): Tenant['options'] {
    return { ...this.options, tokenProvider: this.#provider };
  }

  #rent(): Tenancy {
    if (this.#tenancy) return this.#tenancy;
    const server = this.#server;
    const tenant: Tenant = { element: this, options: {}, chat: this.chatControls() };
    const lease = import('./page-client.ts').then(({ leaseClient }) =>
      leaseClient(server, Object.assign(tenant, { options: this.#tenantOptions })),
    );
    for (const other of attached) if (other !== this && !other.#tenancy) other.#requestUpdate();
    return (this.#tenancy = { server, tenant, lease });
  }

  async #mount(lease: Promise<Lease>, tenant: Tenant): Promise<void> {
    const [module, granted] = await Promise.all([this.loadView(), lease]);
    if (this.#tenancy?.tenant !== tenant) return;
    this.panel.append(module.createView(this.root, granted, tenant, () => this.viewMounted()));
  }

  #vacate(): void {
    this.panel.querySelector('.view')?.remove();
    this.#tenancy?.lease.then(
      (lease) => lease.release(),
      () => undefined,
    );
    this.#tenancy = undefined;
  }

  #showErrors(errors: AttributeError[]): void {
    const known = this.#shownErrors;
    this.#shownErrors = errors.map((error) => error.message);
    this.#alert.textContent = this.#shownErrors.join('\n');
    this.frame.classList.toggle(
      'broken',
      errors.some((error) => error.isVital),
    );
    for (const { code, message } of errors)
      if (!known.includes(message)) fire(this, 'swc-error', { code, message });
  }
}
