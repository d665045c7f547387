import {
  useEffectEvent,
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { Icon } from '../common/icon.tsx';
import { useStyles } from '../common/use-styles.ts';
import { focusFirst, rememberFocus } from './focus-history.ts';
import styles from './kit.css';
import { OverView } from './over-view.ts';
import { onEscape } from './use-layer.ts';

const MARGIN_PX = 6;

interface MenuProps {
  label: string;
  /** The button that opened it, or the point that was clicked. */
  anchor: Element | { x: number; y: number };
  onClose: () => void;
  /** `MenuItem`s, `<hr>`s, or buttons with a menu item's role. Any of them closes the menu when it is chosen. */
  children: ReactNode;
}

/** Below the anchor if there is room and otherwise above, and always inside the window. */
function place(menu: HTMLElement, anchor: MenuProps['anchor']): void {
  const box = anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y);
  const { offsetWidth: width, offsetHeight: height } = menu;
  const view = menu.closest('.view')?.getBoundingClientRect() ?? box;
  // A whole row has its menu at its end, and a small button towards the middle of the view.
  const isAtRight =
    box.width > width ? !menu.matches(':dir(rtl)') : box.left + box.width / 2 > view.left + view.width / 2;
  const left = isAtRight ? box.right - width : box.left;
  const fitsBelow = box.bottom + height + 2 * MARGIN_PX <= innerHeight;
  const top = fitsBelow ? box.bottom + MARGIN_PX : box.top - height - MARGIN_PX;
  menu.style.left = `${Math.max(MARGIN_PX, Math.min(left, innerWidth - width - MARGIN_PX))}px`;
  menu.style.top = `${Math.max(MARGIN_PX, top)}px`;
}

function moveFocus({ key, currentTarget, target }: KeyboardEvent<HTMLElement>): boolean {
  const items = [...currentTarget.querySelectorAll<HTMLElement>('[role^="menuitem"]')];
  const at = items.indexOf(target as HTMLElement);
  const forward = currentTarget.matches(':dir(rtl)') ? -1 : 1;
  const places = {
    ArrowDown: at + 1,
    ArrowUp: Math.max(at, 0) - 1,
    ArrowRight: at + forward,
    ArrowLeft: at - forward,
    Home: 0,
    End: -1,
  };
  const to = new Map(Object.entries(places)).get(key);
  if (to !== undefined) items.at(to % items.length)?.focus();
  return to !== undefined;
}

function MenuLayer({ label, anchor, onClose, children }: MenuProps): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const closeIfOutside = useEffectEvent((event: Event) => {
    // The anchor's own click toggles the menu, which would otherwise close and open again.
    const isOurs = event.composedPath().some((node) => node === ref.current || node === anchor);
    if (!isOurs) onClose();
  });
  useLayoutEffect(() => {
    const menu = ref.current;
    if (!menu) return undefined;
    const restoreFocus = rememberFocus(menu, anchor);
    const watching = new AbortController();
    menu.showPopover();
    place(menu, anchor);
    focusFirst(menu);
    for (const type of ['pointerdown', 'wheel', 'resize'])
      addEventListener(type, (event) => closeIfOutside(event), {
        capture: true,
        passive: true,
        signal: watching.signal,
      });
    return () => {
      watching.abort();
      restoreFocus();
      queueMicrotask(restoreFocus);
    };
  }, [anchor]);
  return (
    <div
      ref={ref}
      className="menu"
      part="menu"
      popover="manual"
      role="menu"
      tabIndex={-1}
      aria-label={label}
      onClick={({ target }) => (target as Element).closest('[role^="menuitem"]') && onClose()}
      onKeyDown={(event) => {
        onEscape(onClose)(event);
        if (event.key === 'Tab') onClose();
        if (event.key !== 'Tab' && !moveFocus(event)) return;
        event.preventDefault();
        event.stopPropagation();
      }}
    >
      {children}
    </div>
  );
}

/** It is drawn above the whole page, so a small element does not clip it. */
export function Menu(props: MenuProps): ReactElement {
  useStyles(styles);
  return (
    <OverView>
      <MenuLayer {...props} />
    </OverView>
  );
}

interface MenuItemProps {
  label: string;
  /** An icon's path, or a picture of another kind. */
  icon: string | ReactElement;
  onSelect: () => void;
  isDangerous?: boolean;
  /** Makes it one of a set of choices. */
  isChosen?: boolean;
}

export function MenuItem({ label, icon, onSelect, isDangerous, isChosen }: MenuItemProps): ReactElement {
  return (
    <button
      type="button"
      className={isDangerous ? 'menu-item is-dangerous' : 'menu-item'}
      role={isChosen === undefined ? 'menuitem' : 'menuitemradio'}
      aria-checked={isChosen}
      tabIndex={-1}
      onClick={onSelect}
    >
      {typeof icon === 'string' ? <Icon path={icon} /> : icon}
      <span>{label}</span>
      {isChosen && <Icon name="check" />}
    </button>
  );
}
