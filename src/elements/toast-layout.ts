import { overlap, placeToasts, type Box, type Obstacle } from '../rules/toast-place.ts';
import type { Tenant } from './lease.ts';

const MAX_SHOWN = 3;
/** Fewer toasts are shown rather than cover one of these. */
const NEVER = 10_000;
const WEIGHTS = {
  '[part~=launcher], [part~=composer], [part~=send]': NEVER,
  '[part~=header], [part~=search], [part~=people-search], [part~=filter], [part~=call-button]': 10,
  '[part~=conversation], [part~=sheet]': 2,
  '.floating .panel': 1,
};
const CALL_WEIGHTS = { '[part~=call-controls]': NEVER, '[part~=call-compact]': 20 };

/** Whether something drawn in the element's frame would be seen, and could be used. */
export function canHostToasts({ element, frame, panel }: Tenant): boolean {
  // A closed panel is invisible, and still has a box.
  return (
    panel.checkVisibility() && getComputedStyle(frame).visibility === 'visible' && !element.closest('[inert]')
  );
}

/** While a modal dialog is open, only what is inside it takes clicks. */
export function isInModal({ element }: Tenant): boolean {
  return element.closest(':modal') !== null;
}

function obstaclesIn({ root }: Tenant, weights: Record<string, number>): Obstacle[] {
  return Object.entries(weights).flatMap(([selector, weight]) =>
    [...root.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .map((element) => ({ box: element.getBoundingClientRect(), weight })),
  );
}

/** What a call's window keeps off. Toasts keep off the call as well. */
export function chatObstacles(tenants: Tenant[]): Obstacle[] {
  return tenants.flatMap((tenant) => obstaclesIn(tenant, WEIGHTS));
}

/** What a phone's keyboard leaves of the window. */
export function visibleScreen(): Box {
  const { offsetLeft = 0, offsetTop = 0, width = innerWidth, height = innerHeight } = visualViewport ?? {};
  return { left: offsetLeft, top: offsetTop, width, height };
}

/** Moves the layer clear of the page's chats, and makes the toasts that do not fit wait. */
export function layOutToasts(layer: HTMLElement, tenants: Tenant[]): void {
  const slots = [...layer.querySelectorAll<HTMLElement>('[data-toast]')];
  const obstacles = tenants.flatMap((tenant) => obstaclesIn(tenant, { ...WEIGHTS, ...CALL_WEIGHTS }));
  const screen = visibleScreen();
  for (let count = Math.min(slots.length, MAX_SHOWN); count > 0; count--) {
    const height = slots.slice(0, count).reduce((sum, slot) => sum + slot.offsetHeight, 0);
    const place = placeToasts(
      { width: layer.offsetWidth, height },
      screen,
      obstacles,
      layer.matches(':dir(rtl)'),
    );
    const isInTheWay = obstacles.some(({ box, weight }) => weight === NEVER && overlap(place, box) > 0);
    if (count > 1 && (isInTheWay || height > screen.height / 2)) continue;
    slots.forEach((slot, index) => (slot.inert = index >= count));
    Object.assign(layer.style, { left: `${place.left}px`, top: `${place.top}px` });
    return;
  }
}
