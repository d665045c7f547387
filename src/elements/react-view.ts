import r2wc from '@r2wc/react-to-web-component';
import type { ComponentType } from 'react';
import { adoptStyles } from './dom.ts';

/** The page cannot see that the focus is in a text field, so its shortcuts would take the keys. */
function keepTypingInside(event: KeyboardEvent): void {
  const isCommand =
    event.key === 'Escape' || event.key === 'Tab' || event.metaKey || (event.ctrlKey && !event.altKey);
  if (event.target instanceof HTMLTextAreaElement && !isCommand) event.stopPropagation();
}

/**
 * Wraps a React view as an inner element for our own shadow root. Its one prop has no type,
 * so r2wc passes it by reference and writes nothing to the DOM.
 */
export function reactView<Model>(
  name: string,
  View: ComponentType<{ model: Model }>,
  styles: string[],
): (root: ShadowRoot, model: Model) => HTMLElement {
  if (!customElements.get(name)) customElements.define(name, r2wc(View, { props: { model: undefined } }));
  return (root, model) => {
    for (const css of styles) adoptStyles(root, css);
    const view = Object.assign(document.createElement(name), { className: 'view', model });
    for (const type of ['keydown', 'keypress', 'keyup'] as const)
      view.addEventListener(type, keepTypingInside);
    return view;
  };
}
