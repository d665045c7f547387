/** Which of up to two connections carries the events. The second exists only to replace the first. */
export type SwitchoverState =
  | { name: 'Unknown' | 'Connected' }
  | { name: 'Disconnected'; hasSecond: boolean }
  | { name: 'Switching' };

export type SwitchoverEvent =
  | 'start'
  | 'stop'
  | 'first-connected'
  | 'first-reconnecting'
  | 'reconnect-required'
  | 'second-registered';

export function hasSecond(state: SwitchoverState): boolean {
  return state.name === 'Switching' || (state.name === 'Disconnected' && state.hasSecond);
}

export function nextSwitchoverState(state: SwitchoverState, event: SwitchoverEvent): SwitchoverState {
  if (state.name === 'Unknown') return event === 'start' ? { name: 'Disconnected', hasSecond: false } : state;
  switch (event) {
    case 'start':
      return state;
    case 'stop':
      return { name: 'Unknown' };
    case 'first-connected':
      return { name: hasSecond(state) ? 'Switching' : 'Connected' };
    case 'first-reconnecting':
      return { name: 'Disconnected', hasSecond: hasSecond(state) };
    case 'reconnect-required':
      return state.name === 'Connected' ? { name: 'Switching' } : state;
    case 'second-registered':
      return hasSecond(state) ? { name: 'Connected' } : state;
  }
}
