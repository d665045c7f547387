import { SwcChat } from './swc-chat.ts';
import { SwcElement } from './swc-element.ts';
import { SwcRecents } from './swc-recents.ts';

export type { EventDetails } from './events.ts';
export { SwcChat, SwcRecents };

declare global {
  interface HTMLElementTagNameMap {
    'swc-chat': SwcChat;
    'swc-recents': SwcRecents;
  }
}

if ('customElements' in globalThis) {
  // Not `new URL('.', import.meta.url)`, which bundlers take for a file to copy.
  // A bundle that is not a module has no address of its own.
  SwcElement.defaultServer = (import.meta.url || `${location.origin}/`).replace(/\/[^/?#]*(?:[?#].*)?$/, '');
  for (const [name, element] of Object.entries({ 'swc-chat': SwcChat, 'swc-recents': SwcRecents })) {
    if (!customElements.get(name)) customElements.define(name, element);
  }
}
