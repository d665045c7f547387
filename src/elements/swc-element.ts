import type { Language } from '../rules/language.ts';
import { ATTRIBUTES, findAttribute, parseFlag, type Properties } from './attributes.ts';
import { adoptStyles } from './adopt-styles.ts';
import { create } from './dom.ts';
import { fire } from './events.ts';
import frameStyles from './frame.css';
import type { Housing, Method, Need, Runtime, TokenProvider, ViewModule } from './lease.ts';
import { chooseLanguage, msg, parameter, speech } from './page-language.ts';
import { isReturningVisitor } from './returning-visitor.ts';

const NETWORK_ERROR = 1000;

/** The elements that are on the page. */
const attached = new Set<SwcElement>();

/** Once a page has asked for frames, it keeps them. */
let isFramed = false;

export function wantsFrames(): boolean {
  return (isFramed ||=
    [...attached].some((element) => element.forceFrame) ||
    (parameter('swc-force-frame') ?? 'false') !== 'false');
}

/** Under Node there is no element class, and importing the package must still work. */
const Base = (globalThis.HTMLElement ?? Object) as new () => HTMLElement & Omit<Properties, 'token'>;

/**
 * What the elements share: attributes and properties. It draws only a frame. The code that reads the
 * attributes, the page's client and the view are fetched when they are first needed.
 */
export abstract class SwcElement extends Base {
  static readonly observedAttributes = ATTRIBUTES.flatMap((attribute) => attribute.names);
  /** Where the loader came from. */
  static defaultServer = '';
  static readonly masks: RegExp[] = [];
  static readonly speech = speech;
  static readonly headStart = {};

  protected readonly root = this.attachShadow({ mode: 'open' });
  protected readonly frame = create('div', { class: 'frame' });
  protected readonly panel = create('div', { class: 'panel', part: 'panel' });
  /** A panel that the page opened as it loaded must not take the keyboard. */
  protected wantsFocus = false;
  readonly #alert = create('p', { class: 'alert', role: 'alert' });
  #token: string | undefined;
  #provider: TokenProvider | undefined;
  #tenancy: Promise<Housing | undefined> | undefined;
  #wasFramed = false;
  #need: Need = 'nothing';
  #isReady = false;
  #pendingUpdate: Promise<void> | undefined;

  static {
    speech.listeners.add(() => attached.forEach((element) => element.#requestUpdate()));
    for (const attribute of ATTRIBUTES) {
      const { property, names, whenAbsent } = attribute;
      if (property === 'token') continue;
      Object.defineProperty(this.prototype, property, {
        configurable: true,
        get(this: SwcElement) {
          const value = findAttribute(this, attribute)?.value ?? null;
          if (whenAbsent === undefined) return value;
          return (value === null ? undefined : parseFlag(value, attribute)) ?? whenAbsent;
        },
        set(this: SwcElement, value: string | boolean | object | null | undefined) {
          if ((value === false && !whenAbsent) || value === null || value === undefined) {
            for (const name of names) this.removeAttribute(name);
          } else {
            const text =
              property === 'payload' && typeof value === 'object'
                ? JSON.stringify(value)
                : String(value as string);
            this.setAttribute(names[0] ?? '', value === true ? '' : text);
          }
        },
      });
    }
  }

  /** Of every element on the page, with its attributes read. */
  static async tenancies(): Promise<Housing[]> {
    const all = await Promise.all(Array.from(attached, (element) => element.#currentTenancy()));
    return all.filter((tenancy) => tenancy !== undefined);
  }

  /** What runs the page's elements: the client itself, or the bridge to frames that do. */
  static runtime(): Promise<Runtime> {
    return wantsFrames() ? import('./frames/bridge.ts') : import('./page-client.ts');
  }

  /** The page's language, once all its texts are there. */
  static async language(): Promise<Language | undefined> {
    speech.isWhole = true;
    await chooseLanguage();
    return speech.language;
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

  signIn(): Promise<void> {
    return this.run('signIn');
  }

  signOut(): Promise<void> {
    return this.run('signOut');
  }

  /** Starts or joins a call with the element's target. What becomes of it is told by `swc-call-change`. */
  call(): Promise<void> {
    return this.run('call');
  }

  /** Ends the page's call, whichever element began it, or else declines the one that is ringing. */
  hangUp(): Promise<void> {
    return this.run('hangUp');
  }

  connectedCallback(): void {
    attached.add(this);
    // A property that was set before the element was defined hides the accessor.
    for (const { property } of [{ property: 'tokenProvider' }, ...ATTRIBUTES]) {
      if (!Object.hasOwn(this, property)) continue;
      const own = this as Record<string, unknown>;
      const value = own[property];
      delete own[property];
      own[property] = value;
    }
    this.#requestUpdate();
  }

  disconnectedCallback(): void {
    attached.delete(this);
    this.#requestUpdate();
  }

  attributeChangedCallback(name: string): void {
    if (name.endsWith('token')) this.#token = undefined;
    this.#requestUpdate();
  }

  /** Draws the element's own frame, and says how much else it needs. */
  protected abstract draw(): Need;
  /** An element that never needs a view has none. */
  protected loadView?(): Promise<ViewModule>;

  protected setUnread?(count: number): void;

  protected viewMounted(_focus?: () => boolean): void {
    this.announceReady();
  }

  protected announceReady(): void {
    if (this.#isReady) return;
    this.#isReady = true;
    fire(this, 'swc-ready', null);
  }

  /** The client goes first, since it has to sign in. early-view.ts fetches the view. Whoever waits for one of them reports a failure. */
  protected fetchCode(): void {
    void Promise.allSettled([
      import('./early-view.ts').then(
        (module) => (this.wantsFocus = module.furnishEarly(this, msg, isFramed, this.wantsFocus, attached)),
      ),
      isFramed || import('swc:chunk-of/elements/page-client.ts'),
      SwcElement.runtime(),
    ]);
  }

  protected async run(method: Method, value?: unknown): Promise<void> {
    await (await this.#currentTenancy())?.run(method, value);
  }

  /** Changes made together are applied together, and an element that is only moved never lets go. */
  #requestUpdate(): void {
    this.#pendingUpdate ??= Promise.resolve().then(() => {
      this.#pendingUpdate = undefined;
      this.#update();
    });
  }

  #update(): void {
    // A call that outlives the last element keeps its language.
    if (attached.size) {
      speech.attribute = [...attached].find((other) => other.locale)?.locale;
      chooseLanguage();
    }
    if (this.isConnected) {
      this.frame.lang = speech.language?.code ?? '';
      this.frame.dir = speech.language?.dir ?? '';
      this.frame.dataset.theme = this.theme?.trim();
      this.#need = this.draw();
    }
    if (this.#wasFramed !== wantsFrames()) {
      this.#wasFramed = isFramed;
      void this.#tenancy?.then((tenancy) => tenancy?.vacate());
      this.#tenancy = undefined;
      for (const other of attached) other.#requestUpdate();
    }
    if (this.isConnected && this.#need === 'view') this.fetchCode();
    const mayConnect = (): boolean =>
      this.#need === 'view' || isReturningVisitor() || [...attached].some((other) => !!other.#tenancy);
    if (this.#tenancy || (this.isConnected && mayConnect())) void this.#currentTenancy();
  }

  async #currentTenancy(): Promise<Housing | undefined> {
    await this.#pendingUpdate;
    const tenancy = await (this.#tenancy ??= this.#loadTenancy());
    if (this.isConnected) tenancy?.update(this.#need);
    else tenancy?.vacate();
    return tenancy;
  }

  async #loadTenancy(): Promise<Housing | undefined> {
    const loadFailed = (): undefined => {
      const message = msg('The chat could not be loaded. Check your connection, then reload the page.');
      if (this.#alert.textContent !== message) fire(this, 'swc-error', { code: NETWORK_ERROR, message });
      this.#alert.textContent = message;
      this.frame.classList.add('broken');
      return (this.#tenancy = undefined);
    };
    const [module] = await Promise.all([SwcElement.runtime().catch(() => undefined), SwcElement.language()]);
    if (!module) return loadFailed();
    for (const other of attached) if (!other.#tenancy) other.#requestUpdate();
    return module.createTenancy({
      element: this,
      root: this.root,
      frame: this.frame,
      panel: this.panel,
      page: SwcElement,
      loadView: async () => this.loadView?.(),
      viewMounted: (focus) => this.viewMounted(focus),
      loadFailed,
      setUnread: this.setUnread?.bind(this),
    });
  }
}
