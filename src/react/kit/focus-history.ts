const MAX_REMEMBERED = 10;
const FOCUSABLE = 'textarea:enabled, input:enabled, button:enabled, [tabindex="0"]';

/** For each element of ours, what had the focus before each menu or panel that has opened in it. */
const histories = new WeakMap<Node, HTMLElement[]>();

export function focusFirst(within: ParentNode): void {
  const candidates = ['[data-autofocus]', FOCUSABLE].flatMap((selector) => [
    ...within.querySelectorAll<HTMLElement>(selector),
  ]);
  candidates.some(takesFocus);
}

function takesFocus(element: HTMLElement): boolean {
  element.focus({ preventScroll: true });
  return element.matches(':focus');
}

/**
 * Call it as something opens inside `layer`'s element. What it returns gives the focus back once that has
 * closed: to its opener, or if that is gone, to whatever had it before, and failing all to the element's first control.
 */
export function rememberFocus(layer: Element): () => void {
  const root = layer.getRootNode() as ShadowRoot;
  const opener = root.activeElement instanceof HTMLElement ? [root.activeElement] : [];
  const history = [...opener, ...(histories.get(root) ?? [])].slice(0, MAX_REMEMBERED);
  histories.set(root, history);
  return () => {
    // The user may have moved on to something else meanwhile.
    const current = root.activeElement ?? document.activeElement;
    const isLost = current === document.body || layer.contains(current);
    if (isLost && !history.some(takesFocus)) focusFirst(root.querySelector('.sheet:not([inert])') ?? root);
  };
}
