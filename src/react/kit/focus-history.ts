const MAX_REMEMBERED = 10;
const FOCUSABLE = 'textarea:enabled, input:enabled, button:enabled, [tabindex="0"]';

/** For each element of ours, what had the focus before each menu or panel that has opened in it. */
const histories = new WeakMap<Node, HTMLElement[]>();

/** What is inert, hidden or gone refuses the focus, and the next is tried. */
export function focusFirst(within: ParentNode): void {
  const candidates = ['[data-autofocus]', FOCUSABLE].flatMap((selector) => [
    ...within.querySelectorAll<HTMLElement>(selector),
  ]);
  candidates.some(takesFocus);
}

function takesFocus(element: HTMLElement): boolean {
  element.focus({ preventScroll: true });
  // `:focus` matches nothing while the window is in the background.
  return (element.getRootNode() as ShadowRoot).activeElement === element;
}

/**
 * Call it as something opens inside `layer`'s element. What it returns gives the focus back once that has
 * closed: to its opener, or if that is gone, to whatever had it before, and failing all to the view's first control.
 * `opener` is for a button that was clicked, which Safari does not focus.
 */
export function rememberFocus(layer: Element, opener?: unknown): () => void {
  const root = layer.getRootNode() as ShadowRoot;
  const view = layer.closest('.view') ?? root;
  const candidates = new Set([opener, root.activeElement, ...(histories.get(root) ?? [])]);
  const history = [...candidates]
    .filter((element) => element instanceof HTMLElement)
    .filter((element) => element.isConnected)
    .slice(0, MAX_REMEMBERED);
  histories.set(root, history);
  return () => {
    // The user may have moved on to something else meanwhile.
    const current = root.activeElement ?? document.activeElement;
    const isLost = current === document.body || layer.contains(current);
    if (isLost && !history.some(takesFocus)) focusFirst(view);
  };
}
